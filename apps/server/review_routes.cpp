#include "rowsight/review.h"
#include "server/arguments.h"
#include "server/replies.h"

namespace rowsight::server {

std::vector<Route> review_routes(Review& review) {
  const auto overview = [&](Call& call) {
    return Reply{review.overview(call.parameters["reviewer"])};
  };
  const auto question = [&](Call& call) {
    return Reply{review.question(call.parameters["id"], call.parameters["reviewer"])};
  };
  const auto table = [&](Call& call) {
    return Reply{page_json(review.table(call.parameters["id"], call.watcher.control))};
  };
  const auto decide = [&](Call& call) {
    review.decide(Body(call, 3).whole());
    return Reply();
  };
  const auto export_accepted = [&](Call& call) {
    Body(call).finish();
    return Reply{review.export_accepted().json};
  };
  return {{"GET", "/api/review", overview},
          {"GET", "/api/review/question", question},
          {"GET", "/api/review/table", table},
          {"POST", "/api/review/decisions", decide},
          {"POST", "/api/review/export", export_accepted}};
}

}  // namespace rowsight::server
