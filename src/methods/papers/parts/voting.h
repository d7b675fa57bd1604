// Votes among the samples of a call.
#pragma once

#include "methods/papers/parts/job.h"

namespace rowsight::papers {

struct Ballot {
  std::string choice;
  int weight = 1;
};
/// For each choice the place of its first ballot, best first. The earliest wins a tie.
Places ranked(const std::vector<Ballot>& ballots);
/// Samples the call, and keeps the union of the `best` sets of rows or columns that most samples
/// name; everything if they name none.
Grid voted_rows(Job& job, const Call& call, const Grid& table, std::size_t best);
Grid voted_columns(Job& job, const Call& call, const Grid& table, std::size_t best);

}  // namespace rowsight::papers
