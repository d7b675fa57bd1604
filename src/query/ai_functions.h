#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "query/readings.h"
#include "table/database.h"

namespace rowsight {

/// Begins the names of the functions and columns that are not for users.
inline constexpr std::string_view internal_prefix = "rowsight_";

/// What the function of that lower-case name reads; nothing for any other, `ai_summarize` included.
std::optional<ReadKind> read_kind(std::string_view function);

/// Where the functions look readings up. Each query has its own, so that another can compute while
/// one waits for the model.
class ActiveReadings {
 public:
  Readings& get() { return *active_; }

  /// Makes `readings` the active ones until the result ends.
  [[nodiscard]] std::shared_ptr<void> use(Readings& readings) {
    active_ = &readings;
    return {nullptr, [this](void*) { active_ = &idle_; }};
  }

 private:
  Readings idle_;
  Readings* active_ = &idle_;
};

/// Defines functions that only look readings up, and give NULL for those that are missing:
/// - `ai_filter`, `ai_extract`, `ai_number`, `ai_classify` and `ai_score`;
/// - for each, `rowsight_unknown_ai_NAME`: whether that call's reading is missing or has failed;
/// - `rowsight_summary(texts, instruction)`, in terms of which `ai_summarize` is written;
/// - `rowsight_pair(text, [question, left, right])`: the text, whose two sides it notes.
void install_ai_functions(Database& database, const std::shared_ptr<ActiveReadings>& active);

}  // namespace rowsight
