#include "authoring/records.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "profile/field.h"
#include "rowsight/output.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight::authoring {
namespace {

constexpr std::int64_t fewest_records = 5;

struct Band {
  std::size_t least;
  std::size_t most;
};
constexpr Band small{30, 39};
constexpr Band medium{40, 59};
constexpr Band large{60, 100};
/// RUST-BENCH's mix, in an order that keeps a few tables near it too.
constexpr std::array bands = {small, medium, small, medium, large,
                              small, medium, small, medium, small};

/// Shuffles rows by a hash that is the same in every DuckDB.
std::string shuffled_by(const std::string& expression, const std::string& salt) {
  return fmt::format("ORDER BY md5(concat('{}:', {}))", salt, expression);
}

bool is_amount(const TableDescription& table, const ColumnDescription& column) {
  return column.role == Role::measure && column_field(table, 0, column, false).amount();
}

/// What a question can do with a column, judging by the records and by the table's own cells.
std::optional<Use> use_of(const TableDescription& table, const ColumnDescription& about,
                          const Sample& sample, std::size_t column) {
  constexpr std::size_t longest_name = 120;
  constexpr std::size_t longest_group = 60;
  const auto rows = sample.data.rows.size();
  const auto& type = sample.data.columns[column].type;
  std::set<std::string> values;
  std::set<std::string> folded;
  std::size_t longest = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const auto text = sample.cell(row, column);
    values.insert(text);
    folded.insert(fold(text));
    longest = std::max(longest, text.size());
  }
  if (values.size() < 2) return std::nullopt;
  if (about.role == Role::free_text)
    return type == "VARCHAR" ? std::optional(Use::text) : std::nullopt;
  // With blanks, or names that differ only in case, readers would disagree about the answer.
  if (values.contains("") || folded.size() < values.size()) return std::nullopt;
  if (is_amount(table, about))
    return values.size() > 3 && type != "VARCHAR" ? std::optional(Use::amount) : std::nullopt;
  if (type == "DATE") return Use::date;
  const bool names = type == "VARCHAR" || about.role == Role::identifier;
  if (names && values.size() == rows && longest <= longest_name) return Use::name;
  // Does a row whose cell is "7; 9" have the code 7?
  const auto is_list = [](const std::string& text) {
    return text.find_first_of(";|") != std::string::npos;
  };
  if (std::ranges::any_of(values, is_list)) return std::nullopt;
  const bool groups = type == "VARCHAR" || column_field(table, 0, about, false).year;
  if (groups && values.size() * 10 <= rows * 7 && longest <= longest_group) return Use::group;
  return std::nullopt;
}

/// Whether the column's numbers hardly show in the table's other cells, as they may in its text.
bool is_hidden(const Sample& sample, const Rows& left_out) {
  std::size_t shown = 0;
  for (std::size_t row = 0; row < sample.data.rows.size(); ++row) {
    const auto& value = left_out.rows.at(row)[0];
    const auto grouped =
        fmt::format("{}", fmt::group_digits(std::llround(to_number(value).value_or(0))));
    if (sample.mentions(row, to_text(value)) || sample.mentions(row, grouped)) ++shown;
  }
  return shown * 20 <= sample.data.rows.size();
}

}  // namespace

Records::Records(Engine& engine, const GenerateOptions& options, Control& control)
    : options_(options), source_(engine, options.records, options.load, control) {
  auto tables = engine.describe(*source_.tables);
  if (tables.size() > 1)
    throw UsageError(fmt::format("'{}' holds {} tables; choose one with --sheet.", options.records,
                                 tables.size()));
  about_ = std::move(tables.front());
  if (about_.rows < fewest_records)
    throw Error(fmt::format("'{}' has {} rows, and a benchmark needs at least {}.", options.records,
                            about_.rows, fewest_records));
  choose_groupings();
}

void Records::choose_groupings() {
  std::vector<std::string> names;
  names.reserve(about_.columns.size());
  for (const auto& column : about_.columns) names.push_back(column.column.name);
  for (const auto& entry : options_.group_by) {
    auto columns = std::ranges::count(names, entry) > 0 ? std::vector{entry} : split(entry, ",");
    for (auto& name : columns) {
      name = std::string(trim(name));
      if (std::ranges::count(names, name) == 0)
        throw UsageError(fmt::format("--group-by names the unknown column '{}'{}", name,
                                     did_you_mean(name, names)));
      name = sql_name(name);
    }
    groupings_.push_back(fmt::format("row({})::VARCHAR", join(columns, ", ")));
    const auto largest = source_.rows(fmt::format(
        "SELECT count(*) FROM t GROUP BY {} ORDER BY 1 DESC LIMIT 1", groupings_.back()));
    if (to_number(largest.rows[0][0]) < static_cast<double>(small.least))
      throw Error(fmt::format("No {} records share their {}; give --group-by a wider column.",
                              small.least, entry));
  }
  if (!groupings_.empty()) return;
  for (const auto& column : about_.columns) {
    const bool has_groups = !column.commonest.empty() &&
                            column.commonest[0].count >= static_cast<std::int64_t>(small.least);
    if ((has_groups || column_field(about_, 0, column, false).year) && column.distinct > 1)
      groupings_.push_back(sql_name(column.column.name) + "::VARCHAR");
  }
  groupings_.emplace_back();
  groupings_ = Dice(options_.seed).shuffled(groupings_);
}

std::string Records::digest() const {
  const auto sum =
      source_.rows("SELECT bit_xor(md5_number_lower(whole::VARCHAR)) FROM numbered.t AS whole");
  return to_text(sum.rows[0][0]);
}

/// The condition for a table's rows. Where its turn's attribute has no group that is large enough,
/// the next one's is taken; failing all, the user's attributes give a smaller table.
std::string Records::group_of(std::size_t number, std::size_t least_rows,
                              const std::string& salt) const {
  for (const auto least : {least_rows, small.least}) {
    for (std::size_t i = 0; i < groupings_.size(); ++i) {
      const auto& key = groupings_[(number + i) % groupings_.size()];
      if (key.empty()) return "true";
      const auto found = source_.rows(fmt::format(
          "SELECT {0} FROM t WHERE {0} IS NOT NULL GROUP BY 1 HAVING count(*) >= {1} {2} LIMIT 1",
          key, least, shuffled_by(key, salt)));
      if (!found.rows.empty()) return key + " = " + sql_string(to_text(found.rows[0][0]));
    }
  }
  return "true";
}

/// Tables differ in their columns too. The first, if it is an amount, is there to be asked for in
/// vain.
std::vector<std::size_t> Records::columns_to_leave_out(Dice& dice) const {
  constexpr std::size_t narrow = 8;
  std::vector<std::size_t> amounts;
  std::vector<std::size_t> categories;
  for (std::size_t i = 0; i < about_.columns.size(); ++i) {
    if (is_amount(about_, about_.columns[i])) amounts.push_back(i);
    if (about_.columns[i].role == Role::category) categories.push_back(i);
  }
  std::vector<std::size_t> chosen;
  if (amounts.size() > 2 && dice.below(2) == 0) chosen.push_back(dice.one_of(amounts));
  if (about_.columns.size() > narrow) {
    categories = dice.shuffled(categories);
    categories.resize(dice.below(categories.size() / 4 + 1));
    chosen.insert(chosen.end(), categories.begin(), categories.end());
  }
  return chosen;
}

void Records::assign_uses(Sample& sample, const std::string& salt) const {
  for (std::size_t column = 0; column < sample.data.columns.size(); ++column) {
    const auto about = std::ranges::find(about_.columns, sample.name(column),
                                         [](const auto& one) { return one.column.name; });
    if (about == about_.columns.end()) continue;
    const auto use = use_of(about_, *about, sample, column);
    if (!use) continue;
    sample.uses[*use].push_back(column);
    if (use != Use::name && use != Use::group) continue;
    const auto name = sql_name(sample.name(column));
    for (auto& row :
         source_
             .rows(fmt::format("SELECT {0} FROM t WHERE {0} IS NOT NULL GROUP BY 1 {1} LIMIT 12",
                               name, shuffled_by(name, salt)))
             .rows)
      sample.others[column].push_back(std::move(row[0]));
  }
}

Sample Records::draw(std::size_t number) const {
  Dice dice((std::uint64_t{options_.seed} << 32) + number);
  const auto salt = fmt::format("{} {}", options_.seed, number);
  const auto [least, most] = bands[number % bands.size()];
  const auto size = least + dice.below(most - least + 1);
  const auto left_out = columns_to_leave_out(dice);
  std::vector<std::string> shown;
  for (std::size_t i = 0; i < about_.columns.size(); ++i)
    if (std::ranges::count(left_out, i) == 0)
      shown.push_back(sql_name(about_.columns[i].column.name));
  const auto rows = fmt::format(
      "FROM numbered.t WHERE _row IN (SELECT _row FROM numbered.t WHERE {} {} LIMIT {}) ORDER BY "
      "_row",
      group_of(number, least, salt), shuffled_by("_row", salt), size);

  const auto file = fmt::format("tables/table_{:03}.csv", number + 1);
  make_private_dir(options_.out / "tables");
  save_rows(source_.rows(fmt::format("SELECT {} {}", join(shown, ", "), rows)),
            options_.out / file);
  Sample sample(*source_.engine, options_.out, file, *source_.control);
  assign_uses(sample, salt);
  if (!left_out.empty() && is_amount(about_, about_.columns[left_out[0]])) {
    const auto& name = about_.columns[left_out[0]].column.name;
    if (is_hidden(sample, source_.rows(fmt::format("SELECT {} {}", sql_name(name), rows))))
      sample.gone = name;
  }
  return sample;
}

}  // namespace rowsight::authoring
