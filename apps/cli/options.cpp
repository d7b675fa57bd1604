#include "invocation.h"

namespace rowsight::cli {

void add_json_option(Command& command, Invocation& run) {
  command.flag("--json", run.json, "Print one JSON object, on a failure too");
}

void add_cache_option(Command& command, Invocation& run) {
  command.option("--cache-dir", "DIR", &run.engine.cache_dir,
                 "Where to keep what is derived from tables");
}

void add_model_options(Command& command, Invocation& run) {
  auto& model = run.engine.model;
  command.option("--model", "NAME|PATH", &model.model,
                 "A GGUF file, a folder, owner/name[:quant], or the name that an endpoint serves");
  command.option("--endpoint", "URL", &model.endpoints,
                 "Use this OpenAI-compatible server, and send it your tables' text; repeatable");
  command.option("--threads", "N", &model.threads, "Threads for the model (default: one per core)");
  command.flag("--think", model.thinking, "Let a reasoning model think before it replies");
}

void add_load_options(Command& command, Invocation& run) {
  command.option("--sheet", "NAME", &run.load.sheet, "Load this sheet of a workbook");
}

}  // namespace rowsight::cli
