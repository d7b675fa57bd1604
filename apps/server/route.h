#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "rowsight/workspace.h"

namespace rowsight {
class Review;
}

namespace rowsight::server {

/// One request, as a route sees it.
struct Call {
  std::map<std::string, std::string> parameters;  ///< From the path and the query string.
  Workspace::Content content;                     ///< The body. It can be read once.
  Watcher watcher;                                ///< Cancelled when the client goes away.
};

struct Reply {
  std::string body = "{}";
  std::string type = "application/json";
  int status = 200;
};

struct Route {
  std::string method;
  std::string path;  ///< With `:name` for a parameter.
  std::function<Reply(Call&)> answer;
  bool streams = false;  ///< Whether a client can ask for its progress as events.
};

/// A request that is turned down for a reason of HTTP's, not of the engine's.
class Refusal : public Error {
 public:
  Refusal(int status, const std::string& message) : Error(message), status(status) {}
  int status;
};

/// The API of `rowsight serve`, as openapi.json describes it. The workspace must outlive it.
std::vector<Route> workspace_routes(Workspace& workspace);
/// The same for `rowsight review`.
std::vector<Route> review_routes(Review& review);

}  // namespace rowsight::server
