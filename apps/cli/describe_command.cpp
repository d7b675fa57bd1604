#include "invocation.h"
#include "rowsight/json.h"

namespace rowsight::cli {
namespace {

std::vector<TableDescription> describe(const std::vector<std::string>& files, Invocation& run) {
  if (files.empty())
    throw UsageError("The file is missing; name one, or give - for standard input.");
  Engine engine(run.engine);
  return engine.describe(*engine.load({files.begin(), files.end()}, run.load, run.control));
}

}  // namespace

void add_describe_command(Command& program, Invocation& run) {
  auto command =
      program.subcommand("describe", "Show the tables' columns, types, roles and statistics");
  command.usage("rowsight describe FILE... [OPTIONS]", "rowsight describe tickets.csv");
  const auto files = std::make_shared<std::vector<std::string>>();
  command.positional("FILE", files.get(), "The files (- is standard input)");
  add_json_option(command, run);
  add_load_options(command, run);
  add_cache_option(command, run);
  for (const auto* name : {"--model", "--endpoint", "--method"}) command.ignore(name);
  command.on_run([files, &run] {
    const auto tables = describe(*files, run);
    run.console.print(run.json ? to_json(tables) + "\n"
                               : render_tables(tables, run.console.style()));
  });
}

}  // namespace rowsight::cli
