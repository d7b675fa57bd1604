#include "model/replies.h"

#include <algorithm>
#include <cmath>

#include "util/text.h"

namespace rowsight {

std::vector<double> softmax(std::span<const double> scores) {
  std::vector<double> shares(scores.size());
  if (scores.empty() || !std::isfinite(std::ranges::max(scores))) return shares;
  const double highest = std::ranges::max(scores);
  double total = 0;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    shares[i] = std::exp(scores[i] - highest);
    total += shares[i];
  }
  for (auto& share : shares) share /= total;
  return shares;
}

std::string sql_in_reply(std::string_view reply, const std::string& start) {
  const auto pieces = split(reply, "```");
  const bool fenced = pieces.size() > 2 || (pieces.size() == 2 && pieces[1].starts_with("sql"));
  std::string_view body = pieces[fenced ? 1 : 0];
  if (fenced && body.starts_with("sql")) body.remove_prefix(3);
  const auto lowered = ascii_lower(trim(body));
  const bool whole = fenced || lowered.starts_with("select ") || lowered.starts_with("with ");
  std::string query(trim((whole ? "" : start) + std::string(body)));
  if (query.ends_with(';')) query.pop_back();
  return query;
}

}  // namespace rowsight
