#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rowsight/engine.h"

namespace rowsight::authoring {

/// What a question can use a column for.
enum class Use : std::uint8_t { name, group, amount, date, text };

/// A loaded table that is queried without a model.
struct Queried {
  Queried(Engine& engine, const std::string& file, const LoadOptions& options, Control& control);
  [[nodiscard]] Answer ask(const std::string& sql, bool evidence = false) const;
  [[nodiscard]] Rows rows(const std::string& sql) const { return ask(sql).result; }

  Engine* engine;
  Control* control;
  std::shared_ptr<Tables> tables;
};

/// One table of a benchmark, as it loads from its file.
struct Sample {
  /// Loads `folder / file`.
  Sample(Engine& engine, const std::filesystem::path& folder, std::string file, Control& control);

  [[nodiscard]] const std::vector<std::size_t>& columns(Use use) const { return uses.at(use); }
  [[nodiscard]] const std::string& name(std::size_t column) const;
  [[nodiscard]] std::string label(std::size_t column) const;
  [[nodiscard]] std::string cell(std::size_t row, std::size_t column) const;
  /// The rows that have this row's value in the column.
  [[nodiscard]] std::vector<std::size_t> rows_like(std::size_t row, std::size_t column) const;
  /// Whether a cell of the row has these words.
  [[nodiscard]] bool mentions(std::size_t row, const std::string& words) const;
  [[nodiscard]] bool mentions(const std::string& words) const;

  std::string file;
  Queried table;
  Rows data;
  std::map<Use, std::vector<std::size_t>> uses;
  /// For some columns, values that other records have.
  std::map<std::size_t, std::vector<Value>> others;
  std::string gone;  ///< A column of numbers that the records have and this table does not show.
};

/// A column's name as words: "home_points" is "home points".
std::string label_of(const std::string& name);
/// A value as a question puts it: dates in words, and long names in quotation marks.
std::string spoken(const Value& value, const std::string& type);

}  // namespace rowsight::authoring
