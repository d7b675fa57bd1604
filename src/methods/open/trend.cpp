// A measure, or the number of rows, period by period.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "methods/open/phrasings.h"
#include "methods/open/scope.h"
#include "methods/open/series.h"
#include "util/number.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t most_groups_told = 8;

struct Period {
  std::string_view name;
  double days;
  double most;  ///< Of them in a series, unless the question asks for this period.
  std::string_view label;
};

constexpr std::array<Period, 5> periods = {{
    {"day", 1, 31, "strftime({0}, '%Y-%m-%d')"},
    {"week", 7, 20, "strftime({0}, '%G-W%V')"},
    {"month", 30.4, 37, "strftime({0}, '%Y-%m')"},
    {"quarter", 91.3, 24, "year({0}) || '-Q' || quarter({0})"},
    {"year", 365.25, 1e9, "year({0})::VARCHAR"},
}};

/// Text such as "2024-03".
bool holds_months(const Field& field) {
  const auto is_month = [](const std::string& text) {
    return text.size() == 7 && text[4] == '-' &&
           text.find_first_not_of("0123456789-") == std::string::npos;
  };
  return field.plain() && field.kind == Kind::text && is_month(to_text(field.column->min)) &&
         is_month(to_text(field.column->max));
}

/// The column that dates the rows, with SQL for its day. Null if there is none.
std::pair<const Field*, std::string> take_date(Scope& scope) {
  const auto is_date = [](const Field& field) { return field.kind == Kind::date; };
  if (const auto* date = scope.take_or_find(is_date)) return {date, date->sql + "::DATE"};
  if (const auto* month = scope.take_or_find(holds_months))
    return {month, fmt::format("try_cast({} || '-01' AS DATE)", month->sql)};
  if (const auto* year = scope.take_or_find(&Field::year))
    return {year, fmt::format("make_date({}::INT, 1, 1)", year->sql)};
  return {};
}

/// Null if the question is about the number of rows.
const Field* take_measure(Scope& scope) {
  const auto& grounding = scope.grounding();
  return scope.take([&](const Field& field) {
    // "Orders" in a table of orders means its rows, and not the column "order total".
    const auto& mention = grounding.mention(field);
    const bool named =
        (mention.words & ~grounding.table_words[field.table]).any() || mention.names_noun;
    const bool made_for_it = (field.derivation == "product" && scope.question().has("worth")) ||
                             field.derivation == "duration";
    return field.amount() && named && (field.parts.size() < 2 || made_for_it) &&
           !is_lesser_product(field, grounding.profile);
  });
}

/// "last 6 months": whole periods, counted back from the table's latest date.
Condition recent_condition(const Scope& scope, const Field& date, const std::string& day,
                           const Question& question, Phrase phrase) {
  const auto count = std::clamp(*parse_number(question.words[phrase.end - 2].text), 1.0, 9999.0);
  return {.field = &date,
          .sql = fmt::format(
              "{0} >= (SELECT date_trunc('{1}', max({0})) - INTERVAL {2:.0f} {1} FROM {3})", day,
              question.words[phrase.end - 1].text, count - 1, sql_name(scope.description().name)),
          .reading = fmt::format("{} is in the table's {}", date.label,
                                 question.typed({phrase.end - 3, phrase.end}))};
}

/// What is computed for each period.
struct Figure {
  std::string sql = "count(*)";
  std::string name = "rows";
  std::string label = "The number of rows";
  bool accumulates = true;  ///< A part of a period has only a part of it.
};

Figure figure_of(const Field* measure, const Question& question) {
  if (measure == nullptr) return {};
  const bool adds_up =
      measure->derivation == "product" ||
      (phrased(measure->words, "additive").any() && phrased(measure->words, "level").none());
  const bool median = question.has("median");
  const bool sum = !median && !question.has("mean") && (adds_up || question.has("sum"));
  const std::string name = sum ? "total" : (median ? "median" : "average");
  const double largest = std::abs(to_number(measure->column->max).value_or(0));
  const double digits = largest > 0 ? std::max(2.0, 3 - std::ceil(std::log10(largest))) : 2;
  return {fmt::format("round({}({}), {})", sum ? "sum" : (median ? "median" : "avg"), measure->sql,
                      digits),
          name, fmt::format("The {} of {}", name, measure->label), sum};
}

/// The period that the question names, or else the shortest that gives a readable series.
const Period& choose_period(const Scope& scope, double span, double spacing) {
  WordSet in_conditions;
  for (const auto* condition : scope.conditions()) in_conditions |= condition->words;
  const auto possible = [&](const Period& period) { return period.days >= 0.9 * spacing; };
  for (const auto& cue : scope.question().cues) {
    const bool asks =
        cue.is("each") || scope.question().cue_before(cue.begin, "each", 1) != nullptr;
    for (const auto& period : periods)
      if (asks && cue.is(period.name) && !in_conditions[cue.begin]) return period;
  }
  for (const auto& period : periods)
    if (possible(period) && span <= period.days * period.most) return period;
  return periods.back();
}

/// The periods at either end that the dates cover only in part, given their usual spacing.
std::vector<std::string> incomplete_periods(const Scope& scope, const std::string& day,
                                            const Period& period, double spacing) {
  const auto ends =
      scope
          .rows(fmt::format("SELECT {0}, opens - date_trunc('{2}', opens)::DATE, {1}, "
                            "(date_trunc('{2}', closes) + INTERVAL 1 {2})::DATE - 1 - closes "
                            "FROM (SELECT min({3}) AS opens, max({3}) AS closes {4})",
                            replace_all(period.label, "{0}", "opens"),
                            replace_all(period.label, "{0}", "closes"), period.name, day,
                            scope.from()))
          .rows.at(0);
  std::vector<std::string> found;
  for (const std::size_t end : {0, 2})
    if (to_number(ends[end + 1]) > 1.5 * spacing) found.push_back(to_text(ends[end]));
  return found;
}

/// A sentence for each group's series. The result has the period, the figure and perhaps the group.
std::string sentences(const Rows& result, const Figure& figure,
                      const std::vector<std::string>& incomplete) {
  std::map<std::string, std::vector<SeriesPoint>> series;
  for (const auto& row : result.rows) {
    const auto value = to_number(row[1]);
    if (!value || std::ranges::count(incomplete, to_text(row[0])) > 0) continue;
    auto& points = series[row.size() > 2 ? " for " + to_text(row[2]) : ""];
    points.push_back(
        {static_cast<double>(points.size()), *value, to_text(row[0]), to_text(row[1])});
  }
  if (series.empty()) return "The dates cover no whole period, which is too little for a trend.";
  if (series.size() > most_groups_told)
    return figure.label + " is listed for each group and period.";
  std::vector<std::string> all;
  all.reserve(series.size() + 1);
  for (const auto& [group, points] : series)
    all.push_back(fmt::format("{}{} {}", figure.label, group, movement_of(points)));
  if (!incomplete.empty())
    all.push_back(fmt::format("This leaves out {}, which the dates cover only in part.",
                              join(incomplete, " and ")));
  return join(all, " ");
}

}  // namespace

std::optional<Answer> describe_trend(const OpenQuestion& asked) {
  if ((phrased(asked.question.words, "picks one") & ~asked.words).any()) return std::nullopt;
  const auto recent = phrased(asked.question.words, "recent");
  Scope scope({asked.context, asked.question, asked.phrasing, asked.words | recent}, true);
  const auto* measure = take_measure(scope);
  // So does the name of a key: "orders" beside order_id.
  const auto is_key = [&](const Field& field) {
    return field.identifier() &&
           field.column->distinct == asked.context.profile.tables[field.table].rows;
  };
  if (measure == nullptr) scope.take(is_key);
  const auto [date, day] = take_date(scope);
  if (date == nullptr)
    return unanswerable(fmt::format("A trend needs a column of dates or years, and {} has none.",
                                    scope.description().name));
  if (recent.any())
    scope.narrow(recent_condition(scope, *date, day, asked.question, extent(recent)));
  const auto* group = !scope.question().has("each") ? nullptr : scope.take([](const Field& field) {
    return field.plain() && field.column->role == Role::category;
  });
  if (const auto left = scope.unused(); measure == nullptr && left.any())
    return unanswerable(fmt::format("No column of numbers in {} matches \"{}\".",
                                    scope.description().name,
                                    scope.question().typed(extent(left))));

  const auto dates = scope
                         .rows(fmt::format("SELECT max({0}) - min({0}), count(DISTINCT {0}) {1}",
                                           day, scope.from()))
                         .rows.at(0);
  const double span = to_number(dates[0]).value_or(0);
  if (span == 0)
    return unanswerable(
        fmt::format("A trend needs several dates, and there are none to compare in {}{}.",
                    date->label, scope.where_reading()));
  const double spacing = span / (*to_number(dates[1]) - 1);
  const auto& period = choose_period(scope, span, spacing);
  const auto figure = figure_of(measure, scope.question());

  std::vector<std::string> filled = {date->sql + " IS NOT NULL"};
  if (group != nullptr) filled.push_back(group->sql + " IS NOT NULL");
  auto answer = scope.answer(
      fmt::format("SELECT {} AS period, {} AS {}{} {} GROUP BY ALL ORDER BY {}1",
                  replace_all(period.label, "{0}", day), figure.sql, sql_name(figure.name),
                  group != nullptr ? ", " + group->sql : "", scope.from(filled),
                  group != nullptr ? "3, " : ""),
      fmt::format("{} for each {} of {}{}{}", figure.label, period.name, date->label,
                  group != nullptr ? " and each " + group->label : "", scope.where_reading()));
  answer.text = sentences(answer.result, figure,
                          figure.accumulates ? incomplete_periods(scope, day, period, spacing)
                                             : std::vector<std::string>());
  if (group == nullptr &&
      static_cast<double>(answer.result.rows.size()) < std::floor(span / period.days))
    answer.notices.emplace_back("Periods without any rows are left out.");
  return answer;
}

}  // namespace rowsight
