#include "methods/follow_up/wording.h"

#include <fmt/format.h>

#include <algorithm>

#include "methods/follow_up/sql_parts.h"
#include "util/text.h"

namespace rowsight::follow_up {
namespace {

/// The SQL itself, with words for its signs and without its quotes.
std::string spelt_out(const std::string& sql) {
  static const Glossary signs = {
      {"=", "is"},           {"<>", "is not"},      {"!=", "is not"},
      {">", "is more than"}, {"<", "is less than"}, {">=", "is at least"},
      {"<=", "is at most"},  {"in", "is one of"},   {"null", "blank"}};
  std::string text;
  std::size_t end = 0;
  for (const auto& token : sql_tokens(sql)) {
    if (token.begin > end) text += ' ';
    end = token.end;
    if (token.kind == SqlToken::Kind::string)
      text += '"' + token.text + '"';
    else if (token.kind == SqlToken::Kind::name || token.is_one_of(" and or not is between "))
      text += token.text;
    else if (signs.contains(token.text))
      text += signs.at(token.text);
    else
      text += sql.substr(token.begin, token.end - token.begin);
  }
  return text;
}

class Writer {
 public:
  explicit Writer(const Glossary& glossary) : glossary_(glossary) {}

  [[nodiscard]] std::string words(const std::string& sql) const {
    if (const auto known = glossary_.find(sql); known != glossary_.end()) return known->second;
    if (sql.starts_with('*')) return "the rows";
    if (sql == "_row") return "place in the file";
    if (ascii_lower(sql) == "count(*)") return "number of rows";
    if (const auto tests = tests_in(sql); tests.size() > 1) return all(tests);
    if (const auto sides = cut(sql, "in"); sides.size() == 2 && sides[1].starts_with("('")) {
      auto values = cut(std::string_view(sides[1]).substr(1, sides[1].size() - 2), ",");
      for (auto& value : values) value = spelt_out(value);
      return words(sides[0]) + " is " + join(values, " or ");
    }
    if (const auto call = as_call(sql))
      if (auto text = call_words(*call); !text.empty()) return text;
    if (const auto filters = filters_in(sql); filters.size() == 1 && sql.starts_with("100.0 * "))
      return fmt::format("percentage of {} in which {}",
                         sql.ends_with("/ count(*)") ? "rows" : words(cut(sql, "/").back()),
                         words(filters[0]));
    if (sql.starts_with("100.0 * ") && sql.ends_with(" OVER ()"))
      return "percentage of the " + words(cut(sql.substr(8), "/").front());
    if (const auto sides = cut(sql, ">"); sides.size() == 2 && as_call(sides[0]))
      return words(sides[0]) + " is more than " + words(sides[1]);
    return spelt_out(sql);
  }

  [[nodiscard]] std::string all(const std::vector<std::string>& parts) const {
    std::vector<std::string> texts;
    texts.reserve(parts.size());
    for (const auto& part : parts) texts.push_back(words(part));
    return join(texts, " and ");
  }

 private:
  [[nodiscard]] std::string call_words(const Call& call) const {
    static const Glossary aggregates = {{"sum", "sum of"},    {"avg", "average"},
                                        {"median", "median"}, {"min", "lowest"},
                                        {"max", "highest"},   {"stddev", "standard deviation of"}};
    const auto arguments = cut(call.argument, ",");
    if (arguments.size() == 1 && aggregates.contains(call.name))
      return aggregates.at(call.name) + " " + words(call.argument);
    if (call.name == "count" && ascii_lower(call.argument).starts_with("distinct "))
      return "number of different values of " + words(call.argument.substr(9));
    if (arguments.size() != 2) return "";
    if (call.name == "round") return words(arguments[0]) + " (rounded)";
    const auto pair = [&](const char* pattern) {
      return fmt::format(fmt::runtime(pattern), words(arguments[0]), words(arguments[1]));
    };
    if (call.name == "ai_filter") return pair("{} says yes to {}");
    if (call.name == "mentions") return pair("{} mentions {}");
    return call.name == "ai_number" || call.name == "ai_extract" ? pair("what {} says to {}") : "";
  }

  const Glossary& glossary_;
};

/// "the 3 highest", "the second lowest" and so on.
std::string places(const Ranking& ranking) {
  const auto* end = ranking.descending ? "highest" : "lowest";
  if (ranking.last == 1) return fmt::format("the {}", end);
  if (ranking.first == 1) return fmt::format("the {} {}", ranking.last, end);
  return ranking.first == ranking.last
             ? fmt::format("place {} from the {}", ranking.first, end)
             : fmt::format("places {} to {} from the {}", ranking.first, ranking.last, end);
}

}  // namespace

void add_to_glossary(Glossary& glossary, const Grounding& grounding) {
  for (const auto& condition : grounding.conditions)
    glossary.try_emplace(condition.sql, condition.reading);
  for (const auto* field : grounding.fields)
    if (field->sql != field->yes_sql)
      glossary.try_emplace(field->sql,
                           field->label.substr(field->label.starts_with("the ") ? 4 : 0));
}

bool goes_without_saying(const std::string& test, const Outline& outline) {
  return (outline.ranking && test == outline.ranking->by + " IS NOT NULL") ||
         (!outline.items.empty() && test == outline.items[0].sql + " IS NOT NULL");
}

std::string words_for(const std::string& sql, const Glossary& glossary) {
  return Writer(glossary).words(sql);
}

std::string where_words(const Outline& outline, const Glossary& glossary) {
  auto tests = outline.tests;
  std::erase_if(tests, [&](const auto& test) { return goes_without_saying(test, outline); });
  return tests.empty() ? "" : " where " + Writer(glossary).all(tests);
}

std::string question_for(const Outline& outline, const Glossary& glossary) {
  const Writer writer(glossary);
  std::vector<std::string> figures;
  for (const auto& item : outline.items)
    if (item.figure) figures.push_back(item.sql);
  const auto labels = writer.all(outline.labels());
  const auto& ranking = outline.ranking;
  auto rest = where_words(outline, glossary);
  if (!outline.having.empty()) rest += ", if the " + writer.words(outline.having);
  if (ranking && !outline.picks())
    rest += fmt::format(", from the {} {}", ranking->descending ? "highest" : "lowest",
                        writer.words(ranking->by));
  if (!outline.limit.empty()) rest += ", only the first " + outline.limit;
  if (!outline.outer.empty())
    rest += ", and over those results the " + writer.words(cut(outline.outer, "as").front());
  if (figures == std::vector<std::string>{"count(*) > 0"} && !outline.grouped())
    return "Is there any row" + rest + "?";
  if (outline.picks() && outline.grouped() && ranking->first == 1 && ranking->last > 1)
    return fmt::format("Which {} values of {} have the {} {}{}?", ranking->last, labels,
                       ranking->descending ? "highest" : "lowest", writer.words(ranking->by), rest);
  if (outline.picks() && outline.grouped())
    return fmt::format("Which {} has {} {}{}?", labels, places(*ranking), writer.words(ranking->by),
                       rest);
  if (outline.picks())
    return fmt::format("Show {} with {} {}{}", labels, places(*ranking), writer.words(ranking->by),
                       rest);
  if (figures.empty())
    return fmt::format("Show {}{}{}", outline.distinct ? "each different " : "", labels, rest);
  return fmt::format("What is the {}{}{}?", writer.all(figures),
                     outline.grouped() ? " for each " + labels : "", rest);
}

}  // namespace rowsight::follow_up
