#include "methods/papers/parts/voting.h"

#include "methods/papers/parts/parsing.h"

namespace rowsight::papers {
namespace {

Places voted(const std::vector<Places>& samples, std::size_t size, std::size_t best) {
  std::vector<Places> sets;
  for (const auto& set : samples)
    if (!set.empty()) sets.push_back(set);
  const auto order = ranked(mapped(sets, [](const Places& set) {
    return Ballot{join(mapped(set, [](std::size_t place) { return concat(place); }), " ")};
  }));
  std::vector<bool> kept(size, sets.empty());
  for (std::size_t i = 0; i < std::min(best, order.size()); ++i)
    for (const auto place : sets[order[i]]) kept[place] = true;
  return flagged(kept);
}

}  // namespace

Places ranked(const std::vector<Ballot>& ballots) {
  const auto choices = mapped(ballots, [](const Ballot& ballot) { return ballot.choice; });
  std::vector<int> totals(ballots.size());
  for (const auto& ballot : ballots) totals[*place_of(choices, ballot.choice)] += ballot.weight;
  Places order;
  for (std::size_t i = 0; i < totals.size(); ++i) {
    auto behind = order.begin();
    while (behind != order.end() && totals[*behind] >= totals[i]) ++behind;
    if (totals[i] > 0) order.insert(behind, i);
  }
  return order;
}

Grid voted_rows(Job& job, const Call& call, const Grid& table, std::size_t best) {
  const auto sets = mapped(job.sample(call), [&](auto& reply) {
    return rows_named(reply.substr(call.prompt.reply_start.size()), table.rows.size());
  });
  return select_rows(table, voted(sets, table.rows.size(), best));
}

Grid voted_columns(Job& job, const Call& call, const Grid& table, std::size_t best) {
  const auto sets = mapped(job.sample(call), [&](auto& reply) {
    return columns_named(reply.substr(call.prompt.reply_start.size()), table.header);
  });
  return select_columns(table, voted(sets, table.header.size(), best));
}

}  // namespace rowsight::papers
