#include "authoring/sample.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>

#include "reader/passages.h"
#include "util/text.h"

namespace rowsight::authoring {

Queried::Queried(Engine& engine, const std::string& file, const LoadOptions& options,
                 Control& control)
    : engine(&engine), control(&control), tables(engine.load({file}, options, control)) {}

Answer Queried::ask(const std::string& sql, bool evidence) const {
  return engine->sql(*tables, sql, {.evidence = evidence}, *control);
}

Sample::Sample(Engine& engine, const std::filesystem::path& folder, std::string file,
               Control& control)
    : file(std::move(file)),
      table(engine, folder / this->file, {}, control),
      data(table.rows("FROM t")) {
  for (const auto use : {Use::name, Use::group, Use::amount, Use::date, Use::text}) uses[use];
}

const std::string& Sample::name(std::size_t column) const { return data.columns[column].name; }

std::string Sample::label(std::size_t column) const { return label_of(name(column)); }

std::string Sample::cell(std::size_t row, std::size_t column) const {
  return to_text(data.rows[row][column]);
}

std::vector<std::size_t> Sample::rows_like(std::size_t row, std::size_t column) const {
  std::vector<std::size_t> found;
  for (std::size_t other = 0; other < data.rows.size(); ++other)
    if (data.rows[other][column] == data.rows[row][column]) found.push_back(other);
  return found;
}

bool Sample::mentions(std::size_t row, const std::string& words) const {
  return std::ranges::any_of(data.rows[row], [&](const Value& value) {
    return find_words(to_text(value), words).has_value();
  });
}

bool Sample::mentions(const std::string& words) const {
  for (std::size_t row = 0; row < data.rows.size(); ++row)
    if (mentions(row, words)) return true;
  return false;
}

std::string label_of(const std::string& name) { return replace_all(name, "_", " "); }

std::string spoken(const Value& value, const std::string& type) {
  auto text = to_text(value);
  if (std::tm day{}; type == "DATE" && strptime(text.c_str(), "%Y-%m-%d", &day) != nullptr)
    return fmt::format("{} {:%B %Y}", day.tm_mday, day);
  const bool is_plain = type != "VARCHAR" || (word_spans(text).size() <= 3 &&
                                              text.find_first_of(",;?") == std::string::npos &&
                                              !find_words(text, "and") && !find_words(text, "or"));
  return is_plain ? text : '"' + text + '"';
}

}  // namespace rowsight::authoring
