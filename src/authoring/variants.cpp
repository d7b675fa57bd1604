#include "authoring/variants.h"

#include <fmt/format.h>

#include <algorithm>

#include "authoring/sample.h"
#include "eval/json.h"
#include "profile/words.h"
#include "rowsight/output.h"
#include "table/database.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight::authoring {
namespace {

using nlohmann::json;
using Names = std::vector<std::string>;

bool has(const Names& names, const std::string& name) {
  return std::ranges::count(names, name) > 0;
}

Rows as_prose(const Sample& sample, const Names& text_columns) {
  Rows prose{.columns = {{"text", "VARCHAR"}}};
  for (std::size_t row = 0; row < sample.data.rows.size(); ++row) {
    Names sentences;
    for (std::size_t column = 0; column < sample.data.columns.size(); ++column) {
      const auto& value = sample.data.rows[row][column];
      if (is_null(value)) continue;
      sentences.push_back(
          has(text_columns, sample.name(column))
              ? fmt::format("The {} reads: {}", sample.label(column), to_text(value))
              : fmt::format("The {} is {}.", sample.label(column),
                            spoken(value, sample.data.columns[column].type)));
    }
    prose.rows.push_back({join(sentences, " ")});
  }
  return prose;
}

std::string column_for(const std::string& question) {
  Names words;
  for (const auto& word : words_of(question))
    if (!is_function_word(word) && word.text != "many" && word.text != "much")
      words.push_back(word.text);
  return sql_name(words.empty() ? "fact" : join(words, "_"));
}

/// Each fact that a question rests on becomes a column, which keeps that question's answer.
Rows as_columns(const Sample& sample, const std::vector<json>& lines, const Names& facts,
                const Names& text_columns) {
  Names selected;
  Names texts;
  for (const auto& column : sample.data.columns)
    (has(text_columns, column.name) ? texts : selected).push_back(sql_name(column.name));
  if (texts.empty()) return sample.data;
  for (const auto& fact : facts)
    selected.push_back(fmt::format("ai_extract(concat_ws(' ', {}), {}) AS {}", join(texts, ", "),
                                   sql_string(fact), column_for(fact)));
  for (const auto& line : lines) {
    if (!line.contains("fact")) continue;
    const auto& source = line.at("evidence").at(0);
    const std::string question = line["fact"].at("question");
    selected.push_back(fmt::format(
        "CASE _row WHEN {} THEN {} ELSE ai_extract({}, {}) END AS {}", source.at("row").dump(),
        sql_string(text_from(line["fact"].at("answer"))), sql_name(text_from(source.at("column"))),
        sql_string(question), column_for(question)));
  }
  if (selected.empty()) selected.emplace_back("_row AS record");
  return sample.table.rows(
      fmt::format("SELECT {} FROM numbered.t ORDER BY _row", join(selected, ", ")));
}

std::string line_for(json line, const std::string& variant, const std::string& table) {
  line["id"] = text_from(line.at("id")) + "-" + variant;
  line["labels"]["table variant"] = variant;
  if (table != line.value("table", "")) {
    for (const auto* field : {"sql", "evidence", "explanation"}) line.erase(field);
    line["table"] = table;
  }
  if (variant == "structured") line["model_labelled"].push_back("table");
  return line.dump() + "\n";
}

}  // namespace

void write_variants(Engine& engine, const GenerateOptions& options, const Names& text_columns,
                    Control& control) {
  std::map<std::string, std::vector<json>> by_table;
  read_json_lines(options.out / "questions.jsonl", [&](const json& line, std::size_t /*number*/) {
    // Columns of facts cannot tell which words a text has.
    if (line.value("family", "") != "text") by_table[line.at("table")].push_back(line);
  });
  std::string all;
  std::size_t done = 0;
  for (const auto& [file, lines] : by_table) {
    control.say(fmt::format("Making the variants of table {} of {}.", ++done, by_table.size()));
    const Sample sample(engine, options.out, file, control);
    const auto stem = std::filesystem::path(file).replace_extension().string();
    save_rows(as_columns(sample, lines, options.facts, text_columns),
              options.out / (stem + "_structured.csv"));
    save_rows(as_prose(sample, text_columns), options.out / (stem + "_unstructured.csv"));
    for (const auto& line : lines) {
      all += line_for(line, "semi-structured", file);
      for (const std::string variant : {"structured", "unstructured"})
        all += line_for(line, variant, fmt::format("{}_{}.csv", stem, variant));
    }
  }
  write_file_atomically(options.out / "variants.jsonl", all);
}

}  // namespace rowsight::authoring
