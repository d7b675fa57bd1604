// The table with one more column.

#include <fmt/format.h>

#include <algorithm>

#include "methods/open/formulas.h"
#include "methods/open/phrasings.h"
#include "planner/advisor.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t most_name_words = 4;

/// What the question says of the new column.
struct Wanted {
  std::string name;
  std::string content;  ///< In the user's words: "number of nights".
  bool test = false;    ///< It is to say yes or no.
  std::vector<std::string> labels;
};

/// The items of "a, b or c" after "as", "into", a colon or a bracket; none unless all are short.
std::vector<std::string> labels_in(std::string text) {
  constexpr std::size_t most_label_words = 3;
  for (const auto* opener : {" as ", " into ", "("}) text = replace_all(text, opener, ":");
  if (text.find(':') == std::string::npos ||
      (text.find(" or ") == std::string::npos && text.find(',') == std::string::npos))
    return {};
  text = text.substr(text.rfind(':') + 1);
  std::vector<std::string> labels;
  for (const auto& item : split(replace_all(replace_all(text, " or ", ","), " and ", ","), ",")) {
    const auto words = words_of(item);
    if (words.size() > most_label_words) return {};
    if (!words.empty())
      labels.push_back(item.substr(words.front().begin, words.back().end - words.front().begin));
  }
  return labels.size() > 1 ? labels : std::vector<std::string>();
}

/// The words of "called total" or "total =", and the name in them.
std::pair<WordSet, std::string> given_name(const Question& question, const WordSet& opening) {
  const auto& words = question.words;
  const auto equals = phrased(words, "equals");
  const auto links = phrased(words, "link") | phrased(words, "test") | equals;
  for (std::size_t at = 1; at + 1 < words.size(); ++at) {
    if (equals[at]) {
      auto begin = at;
      while (begin > 0 && !opening[begin - 1] && !links[begin - 1]) --begin;
      if (begin < at) return {Phrase{begin, at}.words() | equals, question.typed({begin, at})};
    }
    if (words[at].text != "called" && words[at].text != "named") continue;
    auto end = at + 2;
    while (end < words.size() &&
           (question.gap_before(end) == "_" || (question.gap_before(end).empty() && !links[end])))
      ++end;
    return {Phrase{at, end}.words() | equals, question.typed({at + 1, end})};
  }
  return {};
}

Wanted wanted_by(const OpenQuestion& asked) {
  const auto& words = asked.question.words;
  const auto [name_words, name] = given_name(asked.question, asked.words);
  const auto tests = phrased(words, "test");
  auto dropped = asked.words | name_words | tests | phrased(words, "each row");
  const auto links = phrased(words, "link");
  for (std::size_t at = 0; at < words.size() && (dropped[at] || links[at]); ++at) dropped.set(at);
  Wanted wanted{name, "", tests.any(), labels_in(asked.question.text)};
  for (const auto& piece : split(without(asked.question, dropped), " "))
    if (!piece.empty()) wanted.content += piece + " ";
  const auto begin = std::min(wanted.content.find_first_not_of(" :,\"'"), wanted.content.size());
  wanted.content =
      wanted.content.substr(begin, wanted.content.find_last_not_of(" .?!,") + 1 - begin);
  if (wanted.labels.empty() && !wanted.test && phrased(words, "sentiment").any()) {
    wanted.labels = {"positive", "negative", "neutral"};
    if (name.empty()) wanted.name = "sentiment";
  }
  return wanted;
}

/// The name that was given, or one made of the content's first words; never that of another column.
std::string column_name(const Wanted& wanted, const TableDescription& table) {
  std::vector<std::string> parts;
  for (const auto& word : words_of(wanted.content)) {
    if (!parts.empty() && (word.text == "from" || word.text == "in")) break;
    if (!is_function_word(word) && word.text != "%" && parts.size() < most_name_words)
      parts.push_back(word.text);
  }
  auto name = wanted.name;
  if (name.empty()) name = !wanted.labels.empty() || parts.empty() ? "label" : join(parts, "_");
  const auto taken = [&](const ColumnDescription& column) {
    return ascii_lower(column.column.name) == ascii_lower(name);
  };
  while (std::ranges::any_of(table.columns, taken)) name += "_new";
  return name;
}

/// "whether the total is over 100", if the columns settle all of it.
std::optional<Formula> column_test(const Scope& scope) {
  if (scope.conditions().empty() || scope.unused().any()) return std::nullopt;
  std::vector<std::string> tests;
  std::vector<std::string> readings;
  for (const auto* condition : scope.conditions()) {
    if (condition->field->table != scope.table()) return std::nullopt;
    tests.push_back(condition->sql);
    readings.push_back(condition->reading);
  }
  return Formula{"(" + join(tests, " AND ") + ")", "whether " + join(readings, " and ")};
}

std::optional<Formula> read_formula(const OpenQuestion& asked, const Wanted& wanted, Scope& scope) {
  const auto* text = scope.take(is_writing);
  if (text == nullptr && !wanted.labels.empty())
    text = scope.take([](const Field& field) { return field.plain() && field.kind == Kind::text; });
  if (text == nullptr) text = scope.take_or_find(is_writing);
  if (text == nullptr) return std::nullopt;
  scope.use(~WordSet());
  if (!wanted.labels.empty()) {
    auto labels = wanted.labels;
    for (auto& label : labels) label = sql_string(label);
    return Formula{fmt::format("ai_classify({}, [{}])", text->sql, join(labels, ", ")),
                   fmt::format("which of {} fits {} best", join(labels, ", "), text->label)};
  }
  auto question = Advisor(asked.context.model, asked.context.control)
                      .reword("open/column", (wanted.test ? "whether " : "") + wanted.content)
                      .text;
  if (!question.ends_with('?'))
    question =
        fmt::format("{} {}?", wanted.test ? "Is it true that" : "What is the", wanted.content);
  const bool number = phrased(words_of(wanted.content), "quantity")[0];
  return Formula{
      fmt::format("ai_{}({}, {})", wanted.test ? "filter" : (number ? "number" : "extract"),
                  text->sql, sql_string(question)),
      fmt::format("what {} says to \"{}\"", text->label, question)};
}

}  // namespace

std::optional<Answer> add_column(const OpenQuestion& asked) {
  // "Add up the price column" asks for a total.
  if (asked.question.text.find(" up ") != std::string::npos && asked.question.has("sum"))
    return std::nullopt;
  auto wanted = wanted_by(asked);
  if (wanted.content.empty()) wanted.content = wanted.name;
  if (wanted.content.empty()) return unanswerable("Say what the new column should hold.");
  Scope scope(asked.context, wanted.content);
  std::optional<Formula> formula;
  if (wanted.test) {
    formula = column_test(scope);
  } else if (wanted.labels.empty()) {
    scope.drop_conditions();
    formula = exact_formula(scope);
  }
  if (!formula) formula = read_formula(asked, wanted, scope);
  if (!formula)
    return unanswerable(
        fmt::format("No column of {} gives \"{}\"; name the columns to make it from.",
                    scope.description().name, wanted.content));

  const auto& table = scope.description();
  const auto name = column_name(wanted, table);
  auto answer = scope.answer(
      fmt::format("SELECT *, {} AS {} FROM {}", formula->sql, sql_name(name), sql_name(table.name)),
      fmt::format("Show {} with one more column, {}: {}", table.name, name, formula->reading));
  answer.text = fmt::format("{} with the new column {}.", table.name, name);
  if (!formula->reservation.empty()) doubt(answer, formula->reservation);
  if (answer.status == Status::answered &&
      std::ranges::all_of(answer.result.rows, [](const auto& row) { return is_null(row.back()); }))
    return unanswerable(fmt::format("No row gives \"{}\".", wanted.content));
  return answer;
}

}  // namespace rowsight
