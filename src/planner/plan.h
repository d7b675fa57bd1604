#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "planner/ground/grounding.h"

namespace rowsight {

enum class Shape : std::uint8_t {
  list,       ///< The target of each row; whole rows if there is none.
  total,      ///< One aggregate.
  top,        ///< The target of the rows that lead by the measure, or by position.
  group_top,  ///< The values of the target that lead by an aggregate.
  breakdown,  ///< An aggregate for each value of the target.
  having,     ///< The values of the target whose aggregate passes the bound.
  per_group,  ///< The average, over the values of the target, of an aggregate.
  contrast,   ///< An aggregate for two sets of rows, set against each other.
  exists,     ///< Whether any row passes.
  all,        ///< Whether every row passes the focus.
  leads,      ///< Whether a row that leads by the measure passes the focus.
};

enum class Aggregate : std::uint8_t {
  none,
  count,
  distinct,
  sum,
  mean,
  median,
  min,
  max,
  range,
  deviation,
  share,    ///< The focus's part of the rows, or of the measure's sum.
  portion,  ///< One measure's sum as a percentage of another's.
  rate,     ///< One measure's sum divided by another's.
  correlation,
};

enum class Contrast : std::uint8_t { none, gap, difference, change, ratio, greater, equal };

/// A test of an aggregate against a number in the question.
struct Bound {
  Comparator comparator;
  std::string number;
  WordSet words;
};

/// One way to read a question. It points into its `Grounding`.
struct Plan {
  Shape shape = Shape::list;
  std::size_t table = 0;  ///< Whose rows it runs over; other tables are joined to them.
  std::vector<const Condition*> where;
  /// The rows that a share or a claim is about; for a contrast, the two sides.
  std::vector<const Condition*> focus;
  const Field* target = nullptr;
  const Field* second_target = nullptr;
  Aggregate aggregate = Aggregate::none;
  const Field* measure = nullptr;
  const Field* second_measure = nullptr;
  Contrast contrast = Contrast::none;
  bool descending = false;
  int first_rank = 1;
  int last_rank = 1;
  WordSet rank_words;  ///< "3" in "top 3".
  std::optional<Bound> bound;
  bool counts_groups = false;  ///< For `having`: how many values, not which.
  bool distinct = false;
  bool from_totals = false;  ///< It looks a figure up in the total rows that the file itself has.
  /// The "A or B" that a contrast's sides come from.
  const Condition* choice = nullptr;

  /// Those of `where` and `focus`, with a contrast's sides as their `choice`.
  [[nodiscard]] std::vector<const Condition*> conditions() const;
  /// Every field that it reads.
  [[nodiscard]] std::vector<const Field*> fields() const;
  /// Whether running it means reading rows with the model.
  [[nodiscard]] bool reads_text() const;
};

std::string_view shape_name(Shape shape);
std::string_view aggregate_name(Aggregate aggregate);
std::string_view contrast_name(Contrast contrast);

/// Whether it adds up a joined table's figure, which the join repeats for each referring row.
bool repeats_measure(const Plan& plan);

/// The joins that lead from the plan's table to all its fields; nothing if there is no way.
std::optional<std::vector<const Join*>> joins_for(const Plan& plan, const Profile& profile);

enum class SqlStyle : std::uint8_t {
  exact,
  /// As people write it, for the model to judge: no aliases, and no care for ties or blanks.
  sketch
};

std::string plan_sql(const Plan& plan, const Grounding& grounding, SqlStyle style);
/// The plan in plain words.
std::string plan_reading(const Plan& plan, const Grounding& grounding);

}  // namespace rowsight
