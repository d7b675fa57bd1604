#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rowsight {

/// Probabilities in proportion to the exponentials of the scores; all zero if none is finite.
std::vector<double> softmax(std::span<const double> scores);

/// The query in a reply that was begun with `start`. A server that cannot continue a begun reply
/// starts afresh, perhaps inside a code fence.
std::string sql_in_reply(std::string_view reply, const std::string& start = "");

}  // namespace rowsight
