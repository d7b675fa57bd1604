#pragma once

#include "invocation.h"
#include "server/server.h"

namespace rowsight::cli {

/// --host and --port.
void add_address_options(Command& command, server::ServerOptions& options);
/// Prints the page's address, and serves until Ctrl-C.
void serve_page(const std::vector<server::Route>& routes, server::ServerOptions options,
                Invocation& run);

}  // namespace rowsight::cli
