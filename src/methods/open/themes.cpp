// Themes and summaries of free text.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "methods/open/phrasings.h"
#include "methods/open/scope.h"
#include "util/number.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t sampled_texts = 24;
constexpr std::size_t sample_bytes = 4800;
constexpr std::size_t most_themes = 7;
constexpr std::size_t most_theme_words = 4;
constexpr std::size_t example_length = 200;
/// A question about fewer texts than this asks for a fact.
constexpr double fewest_texts = 3;

/// The texts that a question is about.
struct Texts {
  const Field* field = nullptr;
  std::vector<std::string> tests;  ///< As SQL.
  std::string reading;

  void require(const std::string& question) {
    tests.push_back(fmt::format("ai_filter({}, {})", field->sql, sql_string(question)));
    reading +=
        fmt::format("{} \"{}\"", tests.size() == 2 ? ", if it says yes to" : " and", question);
  }
};

/// The free-text column that the question names, or else the one that says most.
const Field* take_writing(Scope& scope) {
  if (const auto* field = scope.take(is_writing)) return field;
  const auto& fields = scope.grounding().profile.fields;
  return scope.take_or_find([&](const Field& field) {
    return is_writing(field) && std::ranges::none_of(fields, [&](const Field& other) {
             return other.table == field.table && is_writing(other) &&
                    other.column->mean_length > field.column->mean_length;
           });
  });
}

bool follows_phrase(const OpenQuestion& asked, const std::string& words) {
  const auto end = asked.question.words[extent(asked.words).end - 1].end;
  return asked.question.text.find(words, end) != std::string::npos;
}

/// Words after the phrase that no column accounts for are a subject: "about the breakfast".
Texts choose_texts(const OpenQuestion& asked, Scope& scope, const Field& field) {
  static const std::map<std::string_view, std::string> stances = {
      {"complaints", "Does the writer complain about something?"},
      {"praise", "Does the writer praise something?"},
      {"wishes", "Does the writer ask for or suggest something?"}};
  Texts texts{&field, {field.sql + " IS NOT NULL"}, field.label + scope.where_reading()};
  const auto nouns = phrased(scope.question().words, "writing");
  scope.use(nouns);
  // The reasons for a thing need not mention it.
  if (const auto left = scope.unused(); left.any() && asked.phrasing != "reasons") {
    const auto subject = scope.question().typed(extent(left));
    if (follows_phrase(asked, subject)) {
      const auto next = extent(left).end;
      const bool describes =
          next < scope.question().words.size() && nouns[next];  // "angry reviews"
      texts.require(describes ? "Is this a " + subject + " comment?"
                              : "Is this about " + subject + "?");
      scope.use(left);
    }
  }
  if (const auto stance = stances.find(asked.phrasing); stance != stances.end())
    texts.require(stance->second);
  return texts;
}

/// The short, distinct names in the model's list. None has a number, which could be invented.
std::vector<std::string> themes_in(const std::string& reply) {
  std::vector<std::string> themes;
  for (const auto& item : split(replace_all(replace_all(reply, "\n", ";"), ",", ";"), ";")) {
    auto words = words_of(item);
    if (!words.empty() && is_number(words.front())) words.erase(words.begin());
    if (words.empty() || words.size() > most_theme_words || std::ranges::any_of(words, is_number))
      continue;
    auto theme =
        ascii_lower(item.substr(words.front().begin, words.back().end - words.front().begin));
    if (theme != "other" && std::ranges::count(themes, theme) == 0 && themes.size() < most_themes)
      themes.push_back(std::move(theme));
  }
  return themes;
}

std::vector<std::string> propose_themes(const OpenQuestion& asked, const Rows& sample) {
  std::string list;
  for (const auto& row : sample.rows)
    list += "- " +
            replace_all(abbreviate(to_text(row[0]), sample_bytes / sample.rows.size()), "\n", " ") +
            "\n";
  const GenerateRequest request{
      .prompt = make_prompt("open/themes", {{"texts", list}, {"question", asked.question.text}}),
      .max_tokens = 64,
      .stop = {"\n\n"}};
  const auto reply = asked.context.model.generate({&request, 1}, asked.context.control).front();
  return themes_in(reply.truncated ? reply.text.substr(0, reply.text.find_last_of(";,\n"))
                                   : reply.text);
}

/// A theme's example is its shortest text, among those that use its words if any does.
std::string counting_sql(const Scope& scope, const Texts& texts, std::vector<std::string> themes) {
  themes.emplace_back("other");
  for (auto& theme : themes) theme = sql_string(theme);
  return fmt::format(
      "SELECT theme, count(*) AS \"rows\", "
      "left(first(text ORDER BY NOT mentions(text, theme), length(text), text), {3}) AS example "
      "FROM (SELECT {0} AS text, ai_classify({0}, [{1}]) AS theme {2}) WHERE theme IS NOT NULL "
      "GROUP BY theme ORDER BY theme = 'other', count(*) DESC, theme",
      texts.field->sql, join(themes, ", "), scope.from(texts.tests), example_length);
}

/// " LIMIT 3" for "the top 3 complaints".
std::string limit_of(const OpenQuestion& asked) {
  for (std::size_t i = 0; i < asked.question.words.size(); ++i)
    if (const auto& word = asked.question.words[i]; asked.words[i] && parse_number(word.text))
      return fmt::format(" LIMIT {:.0f}", std::min<double>(*parse_number(word.text), most_themes));
  return "";
}

/// "What did Ada Byron dislike?", where no column has that name.
bool asks_of_a_stranger(const OpenQuestion& asked, const Scope& scope) {
  const auto left = scope.unused();
  if (left.none() || !scope.question().capitalised(extent(left).begin)) return false;
  return !follows_phrase(asked, scope.question().typed(extent(left)));
}

Answer none_found(const Texts& texts) {
  return unanswerable(fmt::format("No text was found to go by in {}.", texts.reading));
}

}  // namespace

std::optional<Answer> find_themes(const OpenQuestion& asked) {
  Scope scope(asked);
  const auto* field = take_writing(scope);
  if (field == nullptr || asks_of_a_stranger(asked, scope)) return std::nullopt;
  const auto count = scope.rows(fmt::format("SELECT count({}) {}", field->sql, scope.from()));
  if (to_number(count.rows.at(0).at(0)) < fewest_texts) return std::nullopt;

  const auto texts = choose_texts(asked, scope, *field);
  const auto sample = scope.rows(fmt::format("SELECT DISTINCT {0} {1} ORDER BY md5({0}) LIMIT {2}",
                                             field->sql, scope.from(texts.tests), sampled_texts));
  if (sample.rows.empty()) return none_found(texts);
  const auto themes = propose_themes(asked, sample);
  if (themes.empty()) return unanswerable("The model named no themes in " + field->label + ".");

  auto answer = scope.answer(
      counting_sql(scope, texts, themes) + limit_of(asked),
      fmt::format(
          "Count the rows by the main theme of {}. The model named the themes from a sample",
          texts.reading));
  std::vector<std::string> counts;
  double unplaced = 0;
  for (const auto& row : answer.result.rows) {
    counts.push_back(fmt::format("{} ({})", to_text(row[0]), to_text(row[1])));
    unplaced += (to_text(row[0]) == "other" ? 1 : -1) * to_number(row[1]).value_or(0);
  }
  if (!counts.empty()) answer.text = "Themes, with their rows: " + join(counts, ", ") + ".";
  if (unplaced > 0) doubt(answer, "Most texts fit none of the themes.");
  return answer;
}

std::optional<Answer> summarise(const OpenQuestion& asked) {
  Scope scope(asked);
  const bool whole_table = phrased(asked.question.words, "data").any();
  const bool figures =
      !scope.named([](const Field& field) { return field.plain() && field.amount(); }).empty();
  const auto* field = whole_table || figures ? scope.take(is_writing) : take_writing(scope);
  if (field == nullptr) return give_overview(asked);

  const auto texts = choose_texts(asked, scope, *field);
  auto answer = scope.answer(fmt::format("SELECT ai_summarize({}, {}) AS summary {}", field->sql,
                                         sql_string(asked.question.text), scope.from(texts.tests)),
                             "Summarise " + texts.reading);
  if (answer.notices.empty() && is_null(answer.result.rows.at(0).at(0))) return none_found(texts);
  return answer;
}

}  // namespace rowsight
