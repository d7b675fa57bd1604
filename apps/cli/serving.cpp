#include "serving.h"

#include "util/files.h"

namespace rowsight::cli {

void add_address_options(Command& command, server::ServerOptions& options) {
  command.option(
      "--host", "ADDRESS", &options.host,
      "Where to listen (default: 127.0.0.1); other than on loopback, calls need a token");
  command.option("--port", "N", &options.port, "The port; 0 for any (default: 8790)");
}

void serve_page(const std::vector<server::Route>& routes, server::ServerOptions options,
                Invocation& run) {
  options.token = environment("ROWSIGHT_TOKEN");
  server::serve(routes, options, run.control, [&](const std::string& address) {
    run.console.print((run.json ? "{\"url\": \"" + address + "\"}" : address) + "\n");
    run.control.say("Open that address in a browser. Ctrl-C stops the server.");
  });
}

}  // namespace rowsight::cli
