#include "profile/profile.h"

#include <algorithm>
#include <map>

#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::int64_t most_values_per_column = 30'000;
constexpr std::int64_t most_values_indexed = 300'000;
/// Longer texts are read by the model; shorter ones may also be titles that a question quotes.
constexpr double longest_indexed_prose = 120;

bool names_things(const Field& field) {
  return field.kind == Kind::text ||
         (field.kind == Kind::prose && field.column->mean_length <= longest_indexed_prose);
}

/// Indexes the column's values if there is room, and adds the fields within them.
void study_text(Profile& profile, Database& database, const Field& field, std::int64_t& room) {
  const auto distinct = field.column->distinct;
  const bool fits = distinct <= std::min(room, most_values_per_column);
  if (!fits) {
    if (field.kind == Kind::text) profile.unindexed.push_back(&field);
    return;
  }
  const auto& column = *field.column;
  const auto values = std::ssize(column.commonest) == distinct
                          ? column.commonest
                          : commonest_values(database, profile.tables[field.table].name,
                                             column.column.name, 2 * most_values_per_column);
  profile.values.add(field, values);
  room -= distinct;
  if (field.kind == Kind::text && !named_like_identifier(column.column.name))
    for (auto& within : fields_within(field, values)) profile.fields.push_back(std::move(within));
}

/// The first column of varied names, or failing that the first identifier.
void mark_subject(Profile& profile, std::size_t table) {
  Field* best = nullptr;
  double best_merit = 0;
  for (std::size_t i = 0; i < profile.fields.size(); ++i) {
    auto& field = profile.fields[i];
    if (field.table != table || !field.plain() || (!names_things(field) && !field.identifier()))
      continue;
    const bool numeric = field.kind == Kind::number ||
                         named_like_identifier(field.column->column.name) ||
                         (i + 1 < profile.fields.size() && !profile.fields[i + 1].plain());
    const double variety =
        static_cast<double>(field.column->distinct) /
        static_cast<double>(std::max<std::int64_t>(1, profile.tables[table].rows));
    const double merit = std::min(variety, 0.7) * (numeric ? 0.4 : 1);
    if (merit > best_merit) std::tie(best, best_merit) = std::pair(&field, merit);
  }
  if (best != nullptr) best->subject = true;
}

}  // namespace

Profile make_profile(Catalog& catalog) {
  auto& database = *catalog.database;
  Profile profile;
  std::map<std::string, int> name_uses;
  for (const auto& table : catalog.tables) {
    profile.tables.push_back(describe_table(database, table));
    for (const auto& column : table.columns) ++name_uses[ascii_lower(column.name)];
  }
  auto room = most_values_indexed;
  for (std::size_t index = 0; index < profile.tables.size(); ++index) {
    const auto& table = profile.tables[index];
    for (const auto& column : table.columns) {
      const bool shared_name = name_uses[ascii_lower(column.column.name)] > 1;
      const auto& field =
          profile.fields.emplace_back(column_field(table, index, column, shared_name));
      if (names_things(field)) study_text(profile, database, field, room);
    }
    mark_subject(profile, index);
    if (auto date = assembled_date(profile.fields, index))
      profile.fields.push_back(std::move(*date));
  }
  profile.joins = infer_joins(database, profile.tables, profile.fields);
  return profile;
}

}  // namespace rowsight
