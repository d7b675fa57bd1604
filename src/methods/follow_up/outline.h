#pragma once

#include <optional>
#include <string>
#include <vector>

#include "profile/profile.h"

namespace rowsight::follow_up {

/// One column of a result.
struct Item {
  std::string sql;
  std::string alias;
  bool figure = false;  ///< Whether it aggregates rows.
};

/// The order of a result, and the places in it that are kept.
struct Ranking {
  std::string by;
  bool descending = true;
  int first = 1;
  int last = 0;  ///< 0 keeps every place.
  bool ties = true;
};

/// One SELECT, taken apart into what a follow-up can change.
struct Outline {
  /// The select list of a query around this one, such as `count(*)`; empty if there is none.
  std::string outer;
  bool distinct = false;
  std::vector<Item> items;
  std::string from;
  std::size_t table = 0;  ///< The loaded table that `from` starts with.
  std::vector<std::string> tests;
  std::string group;
  std::string having;
  std::optional<Ranking> ranking;
  std::string order;  ///< An order that is no ranking.
  std::string limit;  ///< Likewise.

  [[nodiscard]] bool grouped() const { return !group.empty(); }
  /// Whether it keeps only some places of its ranking.
  [[nodiscard]] bool picks() const { return ranking && ranking->last > 0; }
  /// The last item that aggregates; null if none does.
  [[nodiscard]] const Item* figure() const;
  /// The items that do not aggregate.
  [[nodiscard]] std::vector<std::string> labels() const;
  /// The column or expression that it aggregates or ranks rows by; empty if there is none.
  [[nodiscard]] std::string measure() const;
};

/// Nothing for a query with WITH, UNION or the like, or one that reads no loaded table.
std::optional<Outline> outline_of(const std::string& sql, const Profile& profile,
                                  Database& database);

std::string to_sql(const Outline& outline, const Profile& profile);

}  // namespace rowsight::follow_up
