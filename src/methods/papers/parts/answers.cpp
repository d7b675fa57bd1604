#include "methods/papers/parts/answers.h"

#include <cstdlib>

#include "methods/answer_text.h"

namespace rowsight::papers {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view digits = "0123456789";

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of(digits) == npos;
}

Places flagged(const std::vector<bool>& flags) {
  Places places;
  for (std::size_t i = 0; i < flags.size(); ++i)
    if (flags[i]) places.push_back(i);
  return places;
}

/// The first line of the text, or the bulleted list that it opens with.
std::string opening(std::string_view text) {
  const auto lines = split(trim(text), "\n");
  Texts items;
  for (const auto& line : lines) {
    if (!line.starts_with("- ") && !line.starts_with("* ")) break;
    items.push_back(line.substr(2));
  }
  return items.empty() ? bare(lines[0]) : bar_line(items);
}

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

Places voted(const std::vector<Places>& samples, std::size_t size, std::size_t best) {
  std::vector<Places> sets;
  for (const auto& set : samples)
    if (!set.empty()) sets.push_back(set);
  const auto order = ranked(mapped(sets, [](const Places& set) {
    return Ballot{join(mapped(set, [](std::size_t place) { return concat(place); }), " ")};
  }));
  std::vector<bool> kept(size, sets.empty());
  for (std::size_t i = 0; i < std::min(best, order.size()); ++i)
    for (const auto place : sets[order[i]]) kept[place] = true;
  return flagged(kept);
}

}  // namespace

std::string bare(std::string_view text) {
  text = trim(text);
  while (text.starts_with("**")) text = trim(text.substr(2));
  while (text.ends_with("**")) text = trim(text.substr(0, text.size() - 2));
  const bool quoted = text.size() > 1 && mentions("\"'`", text.substr(0, 1)) &&
                      text.find(text[0], 1) == text.size() - 1;
  return std::string(quoted ? text.substr(1, text.size() - 2) : text);
}

std::string labelled(std::string_view text, std::string_view label) {
  const auto plain = replace_all(text, "**", "");
  const auto at = ascii_lower(plain).rfind(concat(label, ":"));
  return at == npos ? "" : opening(plain.substr(at + label.size() + 1));
}

std::optional<bool> verdict(std::string_view text) {
  const auto lowered = ascii_lower(bare(text));
  const auto word = lowered.substr(0, lowered.find_first_of(" ,.;:!"));
  if (word == "yes" || word == "true") return true;
  if (word == "no" || word == "false") return false;
  return std::nullopt;
}

Value typed(const std::string& text) {
  constexpr std::size_t most_digits = 18;
  const auto parts = split(text.substr(text.starts_with('-') ? 1 : 0), ".");
  const auto groups = split(parts[0], ",");
  bool plain = parts.size() == 1 || (parts.size() == 2 && is_digits(parts[1]));
  for (std::size_t i = 0; i < groups.size(); ++i)
    plain = plain && is_digits(groups[i]) &&
            (i == 0 ? groups.size() == 1 || groups[0].size() <= 3 : groups[i].size() == 3);
  if (!plain || (parts[0].size() > 1 && parts[0].starts_with('0'))) return text;
  const auto number = replace_all(text, ",", "");
  if (parts.size() == 2 || number.size() > most_digits) return Decimal{number};
  return static_cast<std::int64_t>(std::stoll(number));
}

std::vector<CodeBlock> sql_blocks(std::string_view text) {
  std::vector<CodeBlock> blocks;
  const auto pieces = split(text, "```");
  std::size_t at = 0;
  for (std::size_t i = 1; i < pieces.size(); i += 2) {
    at += pieces[i - 1].size();
    auto code = trim(pieces[i]);
    const auto lowered = ascii_lower(code);
    const auto word = lowered.substr(0, lowered.find_first_of(" \r\n"));
    const bool tagged = word == "sql" || word == "duckdb";
    if (tagged) code = trim(code.substr(word.size()));
    if (tagged || word == "select" || word == "with") blocks.push_back({at, std::string(code)});
    at += pieces[i].size() + 6;
  }
  return blocks;
}

std::optional<std::size_t> column_named(std::string_view name, const Texts& header) {
  const auto names = mapped(header, ascii_lower);
  const auto exact = place_of(names, ascii_lower(trim(name)));
  return exact ? exact : place_of(names, ascii_lower(bare(name)));
}

Places columns_named(std::string_view list, const Texts& header) {
  list = trim(list);
  if (list.starts_with('[') && list.ends_with(']')) list = list.substr(1, list.size() - 2);
  std::vector<bool> named(header.size(), trim(list) == "*");
  for (const auto& item : bar_items(list)) {
    for (const auto& name : column_named(item, header) ? Texts{item} : split(item, ","))
      if (const auto column = column_named(name, header)) named[*column] = true;
  }
  return flagged(named);
}

Places rows_named(std::string_view list, std::size_t rows) {
  std::vector<bool> named(rows, mentions(list, "*"));
  std::size_t previous = 0;
  for (std::size_t end = 0, at = 0; (at = list.find_first_of(digits, end)) != npos;) {
    const bool is_range = end > 0 && trim(list.substr(end, at - end)) == "-";
    end = std::min(list.find_first_not_of(digits, at), list.size());
    const std::size_t row =
        std::strtoul(std::string(list.substr(at, end - at)).c_str(), nullptr, 10);
    for (auto i = is_range ? previous : row; i <= std::min(row, rows); ++i)
      if (i > 0) named[i - 1] = true;
    previous = row;
  }
  return flagged(named);
}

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
  auto answer = marked_answer(job, job.finished(reply));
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

Places ranked(const std::vector<Ballot>& ballots) {
  const auto choices = mapped(ballots, [](const Ballot& ballot) { return ballot.choice; });
  std::vector<int> totals(ballots.size());
  for (const auto& ballot : ballots) totals[*place_of(choices, ballot.choice)] += ballot.weight;
  Places order;
  for (std::size_t i = 0; i < totals.size(); ++i) {
    auto behind = order.begin();
    while (behind != order.end() && totals[*behind] >= totals[i]) ++behind;
    if (totals[i] > 0) order.insert(behind, i);
  }
  return order;
}

Grid voted_rows(Job& job, const Call& call, const Grid& table, std::size_t best) {
  const auto sets = mapped(job.sample(call), [&](auto& reply) {
    return rows_named(reply.substr(call.prompt.reply_start.size()), table.rows.size());
  });
  return select_rows(table, voted(sets, table.rows.size(), best));
}

Grid voted_columns(Job& job, const Call& call, const Grid& table, std::size_t best) {
  const auto sets = mapped(job.sample(call), [&](auto& reply) {
    return columns_named(reply.substr(call.prompt.reply_start.size()), table.header);
  });
  return select_columns(table, voted(sets, table.header.size(), best));
}

}  // namespace rowsight::papers
