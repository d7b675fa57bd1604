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
  auto& load = run.load;
  command.option("--sheet", "NAME", &load.sheet, "Load only this sheet or table of each file");
  command.option("--encoding", "NAME", &load.encoding, "The text's encoding, such as windows-1252");
  command.option("--delimiter", "CHAR", &load.delimiter,
                 "What separates cells: a character or tab");
  command.option("--header-row", "N", &load.header_row, "The line of the header; 0 for none");
  command.option("--header-depth", "N", &load.header_depth, "How many rows the header has");
  command.option("--last-row", "N", &load.last_row, "The line on which the table ends");
  command.choice("--totals", {"keep", "drop"}, load.totals, "Whether rows called Total are data");
  command.choice("--decimal", {"point", "comma"}, load.decimal,
                 "The decimal mark in 1,234 or 1.234");
  command.choice("--dates", {"dmy", "mdy", "ymd"}, load.dates, "The order of 01/02/03");
  command.option("--text", "COLUMN", &load.text_columns, "Keep this column as written; repeatable");
  command.option("--memory-limit", "SIZE", &load.memory_limit,
                 "Memory for tables and queries (default: half of all)");
}

}  // namespace rowsight::cli
