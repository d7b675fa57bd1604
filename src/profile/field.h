#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "profile/describe.h"
#include "profile/words.h"

namespace rowsight {

/// A column, or an expression over columns, that a plan can use.
struct Field {
  std::string sql;
  std::string label;  ///< For readings: "month of Date".
  std::vector<Word> words;
  Kind kind = Kind::text;
  std::size_t table = 0;
  const ColumnDescription* column = nullptr;  ///< The column that it comes from.
  /// How it is made: empty for a plain column, else "number", "month", "product" and so on.
  std::string derivation;
  std::vector<const Field*> parts;  ///< The fields that it is made from.
  std::string order_sql;            ///< Sorts its values, if they do not sort themselves.
  bool year = false;                ///< Its numbers are years.
  bool calendar = false;            ///< Its numbers are hours of the day, months or the like.
  bool people = false;              ///< Its name suggests that it holds people.
  /// For a flag, the test that it is set: a BOOLEAN, a 0 or 1, or a text such as Y or N.
  std::string yes_sql;
  bool mixed_units = false;  ///< It is the number in texts such as "900 MB" and "2 GB".
  bool subject = false;      ///< The column that best names its table's rows.

  [[nodiscard]] bool plain() const { return derivation.empty(); }
  /// Whether the model must read each row for it.
  [[nodiscard]] bool read() const { return derivation.starts_with("read "); }
  [[nodiscard]] bool identifier() const { return plain() && column->role == Role::identifier; }
  [[nodiscard]] bool flag() const { return !yes_sql.empty(); }
  /// Whether it makes sense to add its values up.
  [[nodiscard]] bool amount() const {
    return kind == Kind::number && !year && !calendar && !identifier();
  }
  [[nodiscard]] bool ordered() const {
    return kind == Kind::number || kind == Kind::date || kind == Kind::time;
  }
  /// Whether its name says no more than that it counts something.
  [[nodiscard]] bool tally() const;
  [[nodiscard]] bool has_word(std::string_view stem) const;
};

/// `qualify` puts the table's name in front, for a name that several tables have.
Field column_field(const TableDescription& table, std::size_t table_index,
                   const ColumnDescription& column, bool qualify);

/// A field made from `from`. In `sql` and `label`, {0} stands for that field's own.
Field derive(const Field& from, std::string derivation, Kind kind, std::string_view sql,
             std::string_view label);

/// One date made of a table's year, month and day columns, if it has all three.
std::optional<Field> assembled_date(const std::deque<Field>& fields, std::size_t table);

/// The numbers, dates and durations that a text column holds, judging by its values.
std::vector<Field> fields_within(const Field& text, const std::vector<ValueCount>& values);

}  // namespace rowsight
