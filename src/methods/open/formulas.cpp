#include "methods/open/formulas.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "methods/open/phrasings.h"
#include "util/text.h"

namespace rowsight {
namespace {

/// Something to take out of a text. Both names are classes of `phrasings.tsv`.
struct TextPart {
  std::string_view phrasing;
  std::string_view source;  ///< Names the column to use if the question does not.
  std::string_view sql;
};

constexpr std::array<TextPart, 10> text_parts = {{
    {"surname", "person",
     R"(rtrim(regexp_extract(regexp_replace(trim({0}), '(?i),? (jr|sr|ii|iii|phd)\.?$', ''), )"
     R"('^[^,]+,|( (van|von|de[lnr]?|d[aiu]|l[ae]|dos|bin))* \S+$|^\S+$'), ',').trim())"},
    {"first name", "person",
     R"(regexp_extract(regexp_replace({0}, '(?i),? (jr|sr|ii|iii|phd)\.?$', ''), )"
     R"('(?i)^(?:[^,]+,)?\s*(?:(?:mrs?|ms|miss|dr|prof)\.? )?(\S+)', 1))"},
    {"domain", "email", R"(nullif(lower(regexp_extract({0}, '@([\pL\pN.-]*[\pL\pN])', 1)), ''))"},
    {"first word", "writing", R"(regexp_extract({0}, '\S+'))"},
    {"last word", "writing", R"(regexp_extract({0}, '(\S+)\s*$', 1))"},
    {"word count", "writing", R"(len(regexp_extract_all({0}, '\S+')))"},
    {"length", "writing", "length({0})"},
    {"upper case", "writing", "upper({0})"},
    {"lower case", "writing", "lower({0})"},
    {"number", "", "number_in({0})"},
}};

constexpr std::array<std::string_view, 4> operators = {"+", "-", "*", "/"};

/// Judges by the column's first and last value. Names and numbers in free text must be read.
bool can_hold(const Field& field, const TextPart& part) {
  if (!field.plain()) return false;
  if (field.kind != Kind::text) return field.kind == Kind::prose && part.source == "writing";
  const auto sample = to_text(field.column->min) + to_text(field.column->max);
  const auto has = [&](const char* signs) {
    return sample.find_first_of(signs) != std::string::npos;
  };
  if (part.source == "email") return has("@") || phrased(field.words, "email").any();
  return part.source != "person" || (has(" ,") && !has("@"));
}

std::optional<Formula> part_of_text(Scope& scope, const TextPart& part, const WordSet& words) {
  const auto holds_it = [&](const Field& field) { return can_hold(field, part); };
  const auto is_usual = [&](const Field& field) {
    return holds_it(field) && !part.source.empty() && phrased(field.words, part.source).any();
  };
  if (part.source != "email") scope.use(words);
  const auto* field = scope.take(holds_it);
  scope.use(words);
  const auto choices =
      field != nullptr ? 1 : std::ranges::count_if(scope.grounding().profile.fields, is_usual);
  if (field == nullptr && scope.unused().none()) field = scope.take_or_find(is_usual);
  if (field == nullptr) return std::nullopt;
  return Formula{replace_all(part.sql, "{0}", field->sql),
                 fmt::format("the {} in {}", part.phrasing, field->label),
                 choices > 1 ? "Several columns could be meant; name one to choose it." : ""};
}

/// How many words from `start` on spell the field's name. Synonyms do not count in a formula.
std::size_t spelt_words(const Grounding& grounding, const Field& field, std::size_t start) {
  constexpr double spelt = 0.75;
  const auto& strength = grounding.mention(field).strength;
  auto end = start;
  while (strength.contains(end) && strength.at(end) >= spelt &&
         (end == start ||
          grounding.question.gap_before(end).find_first_of("+-*/") == std::string_view::npos))
    ++end;
  return end - start;
}

/// The one number column that the words from `start` on name best, and how many words that takes.
std::pair<const Field*, std::size_t> operand_at(const Grounding& grounding, std::size_t start) {
  const Field* best = nullptr;
  std::pair<std::size_t, bool> best_merit;
  for (const auto& field : grounding.profile.fields) {
    const auto length = field.kind == Kind::number ? spelt_words(grounding, field, start) : 0;
    const std::pair merit(length, length >= field.words.size());
    if (length == 0 || merit < best_merit) continue;
    best = merit == best_merit ? nullptr : &field;
    best_merit = merit;
  }
  return {best, best_merit.first};
}

/// "price times quantity", "(a - b) / 2": columns and numbers with an operator between each two.
std::optional<Formula> arithmetic(Scope& scope) {
  const auto& question = scope.question();
  Formula formula;
  std::string shape;  // "v" for each value and "o" for each operator.
  const auto add = [&](std::string_view kind, const std::string& sql, const std::string& reading) {
    shape += kind;
    formula.sql += sql;
    formula.reading += reading;
  };
  const auto add_signs = [&](std::string_view signs) {
    for (const char sign : replace_all(signs, "×", "*")) {
      const auto spaced = fmt::format(" {} ", sign);
      if (sign == '(' || sign == ')') add("", {sign}, {sign});
      if (std::string_view("+-*/").find(sign) != std::string_view::npos && !shape.ends_with('o'))
        add("o", spaced, spaced);
    }
  };
  const Field* first = nullptr;
  for (std::size_t at = 1; at < question.words.size(); ++at) {
    const auto& word = question.words[at];
    add_signs(question.gap_before(at));
    if (const auto [field, length] = operand_at(scope.grounding(), at);
        field != nullptr && !is_number(word)) {
      if (first == nullptr) first = field;
      if (field->table != first->table) return std::nullopt;
      add("v", field->sql, field->label);
      at += length - 1;
    } else if (is_number(word)) {
      add("v", word.stem, word.stem);
    } else if (word.text == "%") {
      add("o", " / 100 * ", "% of ");
    } else {
      const auto sign = std::ranges::find_if(
          operators, [&](auto name) { return phrased(question.words, name).test(at); });
      if (sign != operators.end())
        add_signs(*sign);
      else if (!is_function_word(word))
        return std::nullopt;
    }
  }
  add_signs(question.text.substr(question.words.back().end));
  const bool alternates = shape.size() >= 3 && shape.starts_with('v') && shape.ends_with('v') &&
                          shape.find("vv") == std::string::npos;
  if (first == nullptr || !alternates ||
      std::ranges::count(formula.sql, '(') != std::ranges::count(formula.sql, ')'))
    return std::nullopt;
  scope.take([&](const Field& field) { return &field == first; });
  scope.use(~WordSet());
  if (formula.sql.find(" / ") != std::string::npos)
    formula.sql = fmt::format("CASE WHEN isfinite({0}) THEN {0} END", formula.sql);
  return formula;
}

/// A field that the planner derives: a part of a date, a duration, a number within a text.
std::optional<Formula> derived_field(Scope& scope) {
  const auto* field = scope.take([&](const Field& made) {
    const auto words = scope.grounding().mention(made).words;
    const bool asked_for = (made.derivation != "sum" || scope.question().has("sum")) &&
                           !is_lesser_product(made, scope.grounding().profile);
    return !made.plain() && made.derivation != "full name" && asked_for &&
           (scope.unused() & ~words).none();
  });
  if (field == nullptr) return std::nullopt;
  return Formula{field->sql, field->label};
}

}  // namespace

std::optional<Formula> exact_formula(Scope& scope) {
  if (auto formula = arithmetic(scope)) return formula;
  for (const auto& part : text_parts)
    if (const auto words = phrased(scope.question().words, part.phrasing); words.any())
      return part_of_text(scope, part, words);
  // Part of a sum that could not be followed would be a wrong answer.
  const auto spelt = [&](auto name) { return phrased(scope.question().words, name).any(); };
  if (std::ranges::any_of(operators, spelt) ||
      scope.question().text.find_first_of("+*/") != std::string::npos)
    return std::nullopt;
  return derived_field(scope);
}

}  // namespace rowsight
