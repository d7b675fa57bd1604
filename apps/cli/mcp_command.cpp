#include <csignal>
#include <iostream>

#include "invocation.h"
#include "mcp/server.h"

namespace rowsight::cli {

void add_mcp_command(Command& program, Invocation& run) {
  auto command =
      program.subcommand("mcp", "Offer the files to an agent, as an MCP server on stdio");
  command.usage("rowsight mcp FILE... [OPTIONS]", "rowsight mcp tickets.csv --max-rows 500");
  const auto files = std::make_shared<std::vector<std::string>>();
  const auto options = std::make_shared<AskOptions>();
  command.positional("FILE", files.get(), "The files");
  add_reading_options(command, run, *options);
  add_method_option(command, *options);
  add_model_options(command, run);
  add_load_options(command, run);
  add_cache_option(command, run);
  command.on_run([files, options, &run] {
    Engine engine(run.engine);
    const auto tables = engine.load(named_files(*files), run.load, run.control);
    mcp::Tools tools(engine, *tables, *options);
    // A client that has gone closes standard input too, which ends the server in good order.
    std::signal(SIGPIPE, SIG_IGN);
    std::cin.tie(nullptr);
    mcp::serve(
        tools, ROWSIGHT_VERSION, std::cin,
        [](const std::string& line) { std::cout << line << std::flush; }, run.control);
  });
}

}  // namespace rowsight::cli
