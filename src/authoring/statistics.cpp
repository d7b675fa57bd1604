#include "authoring/statistics.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "eval/report/document.h"
#include "eval/report/statistics.h"
#include "reader/passages.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight::authoring {
namespace {

double tenths(double number) { return std::round(10 * number) / 10; }

double deviation(std::vector<double> numbers) {
  const double centre = mean(numbers);
  for (auto& number : numbers) number = (number - centre) * (number - centre);
  return std::sqrt(mean(numbers));
}

Figures discard_rates(const Pool& pool) {
  auto passes = pool.passes();
  auto discards = pool.discards();
  for (const auto& stage : discards) passes[stage.first];
  auto rows = Figures::array();
  for (const auto& [stage, kept] : passes) {
    int made = kept;
    std::vector<std::string> reasons;
    for (const auto& [why, count] : discards[stage]) {
      made += count;
      reasons.push_back(fmt::format("{} {}", why, count));
    }
    rows.push_back({{"what", stage},
                    {"discarded as", join(reasons, ", ")},
                    {"made", made},
                    {"kept", kept},
                    {"discarded (%)", percentage(made - kept, made)}});
  }
  return rows;
}

Figures type_shares(const std::vector<Question>& questions) {
  auto rows = Figures::array();
  for (const auto type : reasoning_types) {
    const auto count = std::ranges::count_if(
        questions, [&](const Question& one) { return one.types.contains(std::string(type)); });
    rows.push_back({{"type", type},
                    {"questions", count},
                    {"share (%)", percentage(static_cast<double>(count),
                                             static_cast<double>(questions.size()))}});
  }
  return rows;
}

TextTable table_of(const Figures& rows) {
  TextTable table{.text_columns = 0};
  for (const auto& row : rows) {
    auto& cells = table.rows.emplace_back();
    for (const auto& [key, value] : row.items()) {
      cells.push_back(value.is_string() ? value.get<std::string>()
                      : value.is_null() ? "-"
                                        : fmt::format("{}", value.get<double>()));
      if (table.rows.size() > 1) continue;
      table.header.push_back(key);
      if (value.is_string()) ++table.text_columns;
    }
  }
  return table;
}

}  // namespace

double percentage(double part, double whole) { return whole == 0 ? 0 : tenths(100 * part / whole); }

void Sizes::add(const Sample& sample, Model& model) {
  rows_.push_back(static_cast<double>(sample.data.rows.size()));
  columns_.push_back(static_cast<double>(sample.data.columns.size()));
  auto& tokens = tokens_.emplace_back();
  for (std::size_t row = 0; row < sample.data.rows.size(); ++row) {
    for (std::size_t column = 0; column < sample.data.columns.size(); ++column) {
      const auto cell = sample.cell(row, column);
      const auto own = model.count_tokens(cell);
      tokens += own + 1;
      if (cell.empty() || std::ranges::count(sample.columns(Use::text), column) == 0) continue;
      passage_tokens_.push_back(own);
      passage_sentences_.push_back(static_cast<double>(sentences_of(cell).size()));
    }
  }
}

Figures Sizes::figures(const Pool& pool) const {
  const auto& questions = pool.questions();
  std::vector<double> words;
  words.reserve(questions.size());
  for (const auto& question : questions)
    words.push_back(static_cast<double>(word_spans(question.text).size()));
  auto counts = Figures::array({{{"what", "tables"}, {"count", rows_.size()}},
                                {{"what", "questions"}, {"count", questions.size()}}});
  for (const auto sort : sorts)
    counts.push_back({{"what", sort_name(sort)}, {"count", pool.count(sort)}});
  auto sizes = Figures::array();
  const auto add = [&](const char* what, std::vector<double> numbers) {
    if (numbers.empty()) numbers = {0};  // As in tables without free text.
    sizes.push_back({{"what", what},
                     {"mean", tenths(mean(numbers))},
                     {"deviation", tenths(deviation(numbers))},
                     {"median", median(numbers)}});
  };
  std::map<std::string, double> asked;
  for (const auto& question : questions) ++asked[question.table];
  std::vector<double> per_table;
  per_table.reserve(asked.size());
  for (const auto& table : asked) per_table.push_back(table.second);
  add("rows a table", rows_);
  add("columns a table", columns_);
  add("tokens a table", tokens_);
  add("questions a table", per_table);
  add("words a question", words);
  add("tokens a text", passage_tokens_);
  add("sentences a text", passage_sentences_);
  return {{"Counts", counts},
          {"Sizes", sizes},
          {"Filters", discard_rates(pool)},
          {"Reasoning types", type_shares(questions)}};
}

Statistics publish(const Figures& figures, const std::string& title,
                   const std::filesystem::path& file) {
  Document document(title);
  std::vector<std::string> texts;
  for (const auto& [heading, rows] : figures.items()) {
    if (rows.empty()) continue;
    document.heading(2, heading);
    document.table(table_of(rows));
    texts.push_back(heading + "\n" + to_text(table_of(rows)));
  }
  write_file_atomically(file, document.markdown());
  return {join(texts, "\n"), figures.dump()};
}

}  // namespace rowsight::authoring
