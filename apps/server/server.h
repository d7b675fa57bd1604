#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/route.h"

namespace rowsight::server {

struct ServerOptions {
  std::string host = "127.0.0.1";
  int port = 8790;  ///< 0 takes any free one.
  /// Every call of the API must carry it. If empty, one is made up unless `host` is loopback.
  std::string token;
};

/// Serves the page and `routes` until `control` is cancelled. `on_ready` gets the page's address,
/// with the token if there is one.
void serve(const std::vector<Route>& routes, ServerOptions options, const Control& control,
           const std::function<void(const std::string& address)>& on_ready);

}  // namespace rowsight::server
