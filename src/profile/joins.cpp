#include "profile/joins.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "util/text.h"

namespace rowsight {
namespace {

/// How strongly the names say that `from` refers to `key`; 0 if they rule it out.
int name_evidence(const Field& from, const Field& key,
                  const std::vector<TableDescription>& tables) {
  const auto names_table = [&](const Field& field, std::size_t table) {
    const auto words = words_of_name(tables[table].name);
    return !words.empty() && field.has_word(words.back().stem);
  };
  const bool own_key = from.column->distinct == tables[from.table].rows;
  const bool same_name = fold(from.column->column.name) == fold(key.column->column.name);
  if (names_table(from, key.table) && (same_name || !key.amount() || from.identifier())) return 4;
  if (from.amount() || key.amount()) return 0;
  if (same_name) return own_key && from.words.size() == 1 && from.has_word("id") ? 0 : 3;
  if (own_key || !key.identifier()) return 0;
  for (std::size_t table = 0; table < tables.size(); ++table)
    if (names_table(from, table)) return 0;
  return from.identifier() || from.kind == Kind::text ? 1 : 0;
}

bool values_agree(Database& database, const Field& from, const Field& key,
                  const std::vector<TableDescription>& tables, double least_share) {
  const auto row = database
                       .query(fmt::format(
                           "SELECT (SELECT count(DISTINCT {2}) = count({2}) FROM {3}),"
                           " avg((value IN (SELECT {2} FROM {3}))::INT)"
                           " FROM (SELECT {0} AS value FROM {1} WHERE {0} IS NOT NULL LIMIT 10000)",
                           from.sql, sql_name(tables[from.table].name), key.sql,
                           sql_name(tables[key.table].name)))
                       .rows.at(0);
  return row[0] == Value(true) && to_number(row[1]).value_or(0) >= least_share;
}

}  // namespace

std::vector<Join> infer_joins(Database& database, const std::vector<TableDescription>& tables,
                              const std::deque<Field>& fields) {
  const auto usable = [](const Field& field) {
    return field.plain() &&
           (field.kind == Kind::text || field.kind == Kind::number || field.kind == Kind::date);
  };
  std::map<std::pair<std::size_t, std::size_t>, std::pair<int, Join>> best;
  for (const auto& key : fields) {
    // Large tables have estimated counts, so uniqueness is confirmed with the values.
    if (!usable(key) || key.column->distinct * 10 < tables[key.table].rows * 7) continue;
    for (const auto& from : fields) {
      if (!usable(from) || from.table == key.table || from.kind != key.kind) continue;
      auto evidence = name_evidence(from, key, tables);
      if (evidence == 0) continue;
      const double least_share = evidence == 1 ? 0.98 : 0.5;
      evidence = evidence * 2 + (key.identifier() ? 1 : 0);
      auto& held = best[{from.table, key.table}];
      if (evidence < held.first || !values_agree(database, from, key, tables, least_share))
        continue;
      if (evidence > held.first)
        held = {evidence, {&from, &key}};
      else if (held.second.from != &from)
        held.second.rival = &from;
    }
  }
  std::vector<Join> joins;
  for (const auto& [pair, held] : best) {
    // Small numbers lie within any serial key. A join that rests on its values alone gives way to
    // a better one between the same tables, and to a tighter key for the same column.
    const auto displaces = [&](const auto& entry) {
      const auto& [evidence, other] = entry.second;
      if (evidence == 0) return false;
      if (entry.first == std::pair(pair.second, pair.first)) return evidence > held.first;
      return other.from == held.second.from &&
             (evidence > held.first ||
              tables[other.key->table].rows < tables[held.second.key->table].rows);
    };
    const bool named = held.first > 3;
    if (named || (held.first > 0 && std::ranges::none_of(best, displaces)))
      joins.push_back(held.second);
  }
  return joins;
}

}  // namespace rowsight
