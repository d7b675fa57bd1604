#include <algorithm>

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
  command.option("--role", "ROLE=NAME[@URL]", &model.roles,
                 "Give a role of cfms, such as vision, a model of its own; repeatable");
  command.flag("--think", model.thinking, "Let a reasoning model think before it replies");
}

void add_ray_option(Command& command, Invocation& run) {
  command.option("--ray", "ADDRESS", &run.engine.ray.address,
                 "Share the work out on this Ray cluster, and send it your tables' text");
}

void add_reading_options(Command& command, Invocation& run, AskOptions& options) {
  command.option("--max-rows", "N", &options.limits.rows,
                 "Have the model read at most N rows, then give bounds");
  command.option("--max-tokens", "N", &options.limits.tokens,
                 "Stop reading after N tokens, and give bounds");
  command.option("--timeout", "SECONDS", &options.limits.seconds,
                 "Stop reading after this long, and give bounds");
  auto& shortcuts = options.shortcuts;
  command.flag("--approximate", shortcuts.approximate,
               "Let a classifier guess the easy rows, with a checked guarantee");
  command.option("--agreement", "SHARE", &shortcuts.agreement,
                 "Approximate, and match the model on this share of rows (default 0.97)");
  command.option("--confidence", "SHARE", &shortcuts.confidence,
                 "Approximate, and keep the guarantee with this chance (default 0.95)");
  command.option("--seed", "S", &shortcuts.seed, "Choose the samples of --approximate (default 0)");
  command.option("--candidates", "N", &shortcuts.candidates,
                 "In a join by meaning, try each row with its N most similar partners");
  command.option("--embedding-model", "NAME|PATH", &run.engine.embedding_model,
                 "The model with which --approximate and --candidates compare texts");
  command.off_flag("--no-corrections", options.corrections,
                   "Take the model's verdicts, also where you have overruled them");
  add_ray_option(command, run);
}

void add_method_option(Command& command, AskOptions& options) {
  command.option("--method", "NAME", &options.method,
                 "How to find the answer, such as rot:shots=2 (default: auto)");
}

std::vector<Source> named_files(const std::vector<std::string>& arguments) {
  if (arguments.empty()) throw UsageError("The file is missing; name at least one.");
  if (std::ranges::count(arguments, "-") > 0)
    throw UsageError("Standard input carries the questions; name a file in place of -.");
  return {arguments.begin(), arguments.end()};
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
