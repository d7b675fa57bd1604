#include <fmt/format.h>

#include "invocation.h"
#include "rowsight/json.h"

namespace rowsight::cli {

void add_cache_command(Command& program, Invocation& run) {
  auto command = program.subcommand("cache", "Show or clear what is kept of your tables");
  command.usage("rowsight cache [info|clear] [OPTIONS]", "rowsight cache clear");
  const auto action = std::make_shared<std::string>("info");
  command.choice("ACTION", {"info", "list", "clear"}, *action, "clear deletes it; models stay");
  add_json_option(command, run);
  add_cache_option(command, run);
  for (const auto* name : {"--model", "--endpoint"}) command.ignore(name);
  command.on_run([action, &run] {
    const bool clears = *action == "clear";
    const auto cache =
        clears ? clear_cache(run.engine.cache_dir) : cache_info(run.engine.cache_dir);
    run.console.print(run.json
                          ? to_json(cache) + "\n"
                          : fmt::format("{}{} in {} under {}\n", clears ? "Deleted " : "",
                                        render_bytes(cache.bytes), counted(cache.files, "file"),
                                        printable(cache.folder.string())));
  });
}

}  // namespace rowsight::cli
