#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <functional>
#include <map>
#include <set>

#include "query/query.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight {

/// Takes a question for a word to look for: a filter asks whether the text has it, and an
/// extraction gives the word after it. It remembers every text that it reads.
class WordReader : public Reader {
 public:
  std::function<bool(const std::string& text)> fails = [](auto&) { return false; };
  std::function<std::string(const std::string& text, const std::string& question)> quoter =
      [](auto&, auto& question) { return question; };
  std::map<std::string, std::vector<std::string>> texts_read;  ///< By question.
  int quotes = 0;

  std::vector<std::optional<Reading>> recall(const ReadTask& task,
                                             std::span<const std::string> texts) override {
    std::vector<std::optional<Reading>> known;
    for (const auto& text : texts) {
      const bool kept = kept_.contains({task, text});
      known.push_back(kept ? std::optional(reading_of(task, text)) : std::nullopt);
    }
    return known;
  }

  std::vector<Reading> read(const ReadTask& task, std::span<const std::string> texts,
                            Control& control) override {
    std::vector<Reading> readings;
    for (const auto& text : texts) {
      control.report({"Reading rows", std::ssize(readings), std::ssize(texts)});
      texts_read[task.question].push_back(text);
      readings.push_back(fails(text) ? Reading{.error = "too long"} : reading_of(task, text));
      if (!fails(text)) kept_.emplace(task, text);
    }
    return readings;
  }

  std::vector<std::string> quote(const ReadTask& task, std::span<const std::string> texts,
                                 Control& /*control*/) override {
    std::vector<std::string> all;
    for (const auto& text : texts) all.push_back(quoter(text, task.question));
    quotes += static_cast<int>(texts.size());
    return all;
  }

  std::optional<std::string> summarize(const std::string& instruction,
                                       std::span<const std::string> texts,
                                       Control& /*control*/) override {
    if (std::ranges::any_of(texts, fails)) return std::nullopt;
    return instruction + ": " + join(texts, "|");
  }

 private:
  static Reading reading_of(const ReadTask& task, const std::string& text) {
    const auto words = split(text, " ");
    if (task.kind == ReadKind::classify) {
      const auto label = std::ranges::find_first_of(task.labels, words);
      return {.probability = 0.7, .text = label != task.labels.end() ? *label : task.labels.back()};
    }
    const auto word = std::ranges::find(words, task.question);
    Reading reading{.probability = word != words.end() ? 0.9 : 0.2};
    if (word != words.end() && word + 1 != words.end()) reading.text = word[1];
    if (task.kind == ReadKind::number && reading.text) reading.number = std::stod(*reading.text);
    return reading;
  }

  std::set<std::pair<ReadTask, std::string>> kept_;
};

/// `notes` (id, shop, year, body) has `count` rows. The body says "note ID", then "red" in every
/// second row and "big" in every fifth. `shops` (shop, city) has ten rows, of which 3 is in Lima.
inline std::vector<Source> notes_and_shops(int count) {
  Grid notes{.name = "notes", .header = {"id", "shop", "year", "body"}};
  for (int id = 1; id <= count; ++id) {
    notes.rows.push_back(
        {std::to_string(id), std::to_string(id % 10), std::to_string(2020 + id % 3),
         fmt::format("note {}{}{}", id, id % 2 == 0 ? " red" : "", id % 5 == 0 ? " big" : "")});
  }
  Grid shops{.name = "shops", .header = {"shop", "city"}};
  for (int shop = 0; shop < 10; ++shop)
    shops.rows.push_back({std::to_string(shop), shop == 3 ? "Lima" : "Oslo"});
  return {notes, shops};
}

/// Loaded tables, a runner and a reader that knows nothing yet.
struct Bench {
  explicit Bench(const std::vector<Source>& sources)
      : catalog(load_catalog(sources, {}, cache.path(), control)), runner(catalog) {}

  QueryResult run(const std::string& sql, const QueryOptions& options = {}) {
    return runner.run(sql, reader, options, control);
  }

  /// The result as text, with "," between cells and " " between rows.
  std::string text(const std::string& sql) {
    std::vector<std::string> rows;
    for (const auto& row : run(sql).result.rows) {
      std::vector<std::string> cells;
      cells.reserve(row.size());
      for (const auto& cell : row) cells.push_back(is_null(cell) ? "NULL" : to_text(cell));
      rows.push_back(join(cells, ","));
    }
    return join(rows, " ");
  }

  std::string error(const std::string& sql, const QueryOptions& options = {}) {
    try {
      run(sql, options);
    } catch (const SqlError& error) {
      return error.what();
    }
    return "no error";
  }

  TempDir cache;
  Control control;
  Catalog catalog;
  QueryRunner runner;
  WordReader reader;
};

}  // namespace rowsight
