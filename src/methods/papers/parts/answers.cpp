#include "methods/papers/parts/answers.h"

#include "methods/answer_text.h"

namespace rowsight::papers {
namespace {

constexpr auto npos = std::string_view::npos;

bool is_cell(const Grid& table, const std::string& text) {
  const auto lowered = ascii_lower(text);
  const auto holds = [&](const Texts& cells) {
    for (const auto& cell : cells)
      if (cell.size() == text.size() && ascii_lower(cell) == lowered) return true;
    return false;
  };
  for (const auto& row : table.rows)
    if (holds(row)) return true;
  return holds(table.header);
}

bool declines(const std::string& text) {
  const auto lowered = ascii_lower(text);
  for (const auto* start :
       {"not in the table", "unanswerable", "cannot be determined", "cannot be answered",
        "not enough information", "insufficient information", "the table does not"})
    if (lowered.starts_with(start)) return true;
  return lowered == "unknown" || lowered == "n/a";
}

/// Commas separate items only where each piece is a cell, since one value may hold them too.
Texts answer_items(const Grid& table, const std::string& line) {
  if (is_cell(table, line)) return {line};
  auto items = mapped(bar_items(line), bare);
  std::erase(items, "");
  if (items.size() != 1) return items;
  auto pieces = mapped(split(replace_all(items[0], ", and ", ", "), ", "), bare);
  for (const auto& piece : pieces)
    if (!is_cell(table, piece)) return items;
  return pieces;
}

Rows as_column(const Texts& items) {
  Rows result{.rows = mapped(items, [](auto& item) { return std::vector{typed(item)}; })};
  std::string type = "BIGINT";
  for (const auto& row : result.rows) {
    if (!to_number(row[0])) {
      return {{{"answer", "VARCHAR"}},
              mapped(items, [](auto& item) { return std::vector<Value>{item}; })};
    }
    if (std::holds_alternative<Decimal>(row[0])) type = "DECIMAL";
  }
  result.columns = {{"answer", type}};
  return result;
}

Answer verdict_answer(bool truth) {
  const Rows result{{{"answer", "BOOLEAN"}}, {{Value(truth)}}};
  return {.text = answer_text(result), .result = result};
}

}  // namespace

std::optional<Answer> marked_answer(const Job& job, std::string_view text) {
  constexpr std::string_view phrase = "answer is";
  auto line = labelled(text, "answer");
  if (const auto at = ascii_lower(text).rfind(phrase); line.empty() && at != npos) {
    const auto rest = text.substr(at + phrase.size());
    line = opening(rest.substr(rest.starts_with(':') ? 1 : 0));
  }
  if (line.ends_with('.') && !is_cell(job.table, line))
    line = bare(line.substr(0, line.size() - 1));
  const auto items = answer_items(job.table, line);
  if (line.empty() || items.empty()) return std::nullopt;
  if (declines(line) && !is_cell(job.table, line)) {
    return Answer{.status = Status::unanswerable,
                  .text = "The model finds no answer in the table.",
                  .confidence = 0};
  }
  // "No Doubt" may be a name, so other words may follow a verdict only after a comma, or for a
  // claim.
  const auto end = line.find_first_of(" ,.;:!");
  const bool stands_alone = end == npos || (line[end] == ',' && !is_cell(job.table, line));
  if (const auto truth = verdict(line); truth && (job.is_claim || stands_alone))
    return verdict_answer(*truth);
  return Answer{.text = join(items, ", "), .result = as_column(items)};
}

Answer final_answer(const Job& job, const Reply& reply, const std::string& reading) {
  const std::string text(trim(job.finished(reply)));
  auto answer = marked_answer(job, text);
  // A model may skip the reasoning, and reply with no more than a cell or a number, or open with
  // its verdict.
  const bool is_bare = is_cell(job.table, text) || text.find_first_of(" \n") == npos;
  if (!answer && !text.empty() && (is_bare || (job.is_claim && verdict(text))))
    answer = marked_answer(job, "Answer: " + text);
  if (!answer) throw StepFailed("The model's reply marks no answer; read it with --trace.");
  answer->reading = reading;
  return *answer;
}

Texts flattened(const Rows& result) {
  Texts cells;
  for (const auto& row : result.rows)
    for (const auto& cell : row)
      if (!is_null(cell)) cells.push_back(cell_text(cell));
  return cells;
}

Answer query_answer(Job& job, const std::string& sql, Rows result) {
  const auto reading = "The result of " + sql;
  if (job.settings.choice("verbalise") == "on") {
    job.notice("One call more than the method's own put the result into words.");
    const auto prompt =
        job.prompt("verbalise", {{"query", sql}, {"result", pipe_text(grid_of(result))}});
    return final_answer(job, job.ask({prompt, Form::line}), reading);
  }
  const auto cells = flattened(result);
  const bool is_bit = job.is_claim && (cells == Texts{"1"} || cells == Texts{"0"});
  auto answer = is_bit ? verdict_answer(cells[0] == "1")
                       : Answer{.text = answer_text(result), .result = std::move(result)};
  answer.reading = reading;
  return answer;
}

Answer direct_answer(Job& job, const std::string& prompt, std::string (*rendering)(const Grid&)) {
  const Call call{job.prompt(prompt, {{"table", job.show(rendering, job.table)}}), Form::line,
                  job.settings.number("temperature", 0)};
  return final_answer(job, job.ask(call), "Answered directly from the whole table");
}

}  // namespace rowsight::papers
