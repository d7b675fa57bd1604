#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "rowsight/authoring.h"
#include "rowsight/workspace.h"

namespace rowsight {

/// People's review of the questions in a benchmark's folder. Several threads and processes may
/// review one folder at once. The JSON is as docs/benchmarks.md describes it.
class Review {
 public:
  /// The engine only loads tables, and must outlive this.
  Review(Engine& engine, const std::filesystem::path& folder);
  ~Review();

  /// Every question's state, with this reviewer's own verdict, and the figures.
  [[nodiscard]] std::string overview(const std::string& reviewer) const;
  /// With the reviewer's decision, if there is one; only then does it have the others' too.
  [[nodiscard]] std::string question(const std::string& id, const std::string& reviewer) const;
  [[nodiscard]] Page table(const std::string& id, Control& control) const;
  /// The decision is on disk when this returns. It replaces the reviewer's earlier one.
  void decide(const std::string& decision);
  /// Writes accepted.jsonl, which `evaluate` reads, and review.md.
  [[nodiscard]] Statistics export_accepted() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rowsight
