#include "methods/follow_up/revise.h"

#include <fmt/format.h>

#include <algorithm>

#include "methods/follow_up/sql_parts.h"
#include "util/text.h"

namespace rowsight::follow_up {
namespace {

constexpr std::size_t most_listed_values = 12;

Item all_columns(const Outline& outline) {
  return {outline.from.starts_with("numbered.") ? "* EXCLUDE (_row, _source_row)" : "*"};
}

Item figure_of(const std::string& aggregate, const std::string& measure) {
  return {fmt::format("{}({})", aggregate, measure), aggregate == "avg" ? "average" : aggregate,
          true};
}

void clear_order(Outline& outline) {
  outline.ranking.reset();
  outline.order.clear();
  outline.limit.clear();
}

/// Removes the test that only kept blanks out of something that is no longer shown or ranked.
void release(Outline& outline, const std::string& sql) {
  std::erase(outline.tests, sql + " IS NOT NULL");
}

/// A test for the rows whose `key` the query gives.
std::string among_results(const Draft& draft, const std::string& key, const Rows& result) {
  const auto& outline = draft.outline;
  std::set<std::string> values;
  const auto is_text = [](const auto& row) { return std::holds_alternative<std::string>(row[0]); };
  if (outline.outer.empty() && key == outline.items[0].sql && !result.rows.empty() &&
      result.rows.size() <= most_listed_values && std::ranges::all_of(result.rows, is_text)) {
    for (const auto& row : result.rows) values.insert(sql_string(to_text(row[0])));
    if (values.size() == 1) return fmt::format("{} = {}", key, *values.begin());
    return fmt::format("{} IN ({})", key, join(std::vector(values.begin(), values.end()), ", "));
  }
  auto inner = outline;
  inner.outer.clear();
  inner.distinct = false;
  inner.items = {{key}};
  inner.order = inner.limit.empty() ? "" : inner.order;
  auto test = fmt::format("{} IN ({})", cut(key, ",").size() > 1 ? "(" + key + ")" : key,
                          to_sql(inner, draft.profile));
  auto shown = outline;
  shown.outer.clear();
  const auto labels = outline.grouped() ? outline.labels() : std::vector{key};
  std::vector<std::string> names;
  std::vector<std::string> cells;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    names.push_back(words_for(labels[i], draft.glossary));
    if (result.rows.size() == 1 && outline.outer.empty() && outline.items[i].sql == labels[i])
      cells.push_back(fmt::format("{} is \"{}\"", names.back(), to_text(result.rows[0].at(i))));
  }
  draft.glossary.try_emplace(test,
                             cells.size() == labels.size()
                                 ? join(cells, " and ")
                                 : fmt::format("{} is among those of ({})", join(names, " and "),
                                               question_for(shown, draft.glossary)));
  return test;
}

/// Whether the result names one thing, such as a customer.
bool names_one(const Draft& draft, const Rows& result) {
  const auto& first = draft.outline.items[0];
  const auto* column = as_column(first.sql, draft.profile);
  return draft.outline.outer.empty() && !first.figure && result.rows.size() == 1 &&
         (draft.outline.grouped() || (column != nullptr && column->kind == Kind::text));
}

/// Whether giving `subject` one value leaves the field next to nothing to tell apart.
bool fixes(const std::string& subject, const Field& field) {
  if (subject == field.sql) return true;
  const auto unit = field.derivation.ends_with("month")     ? Unit::month
                    : field.derivation.ends_with("quarter") ? Unit::quarter
                                                            : Unit::weekday;
  return (unit != Unit::weekday || field.derivation == "weekday") &&
         subject == in_unit(*field.parts[0], unit);
}

class Reviser {
 public:
  Reviser(Draft& draft, Request request, const Item& figure)
      : draft_(draft), outline_(draft.outline), request_(std::move(request)), figure_(figure) {}

  void run() {
    if (request_.shows_rows || request_.lists) return list();
    if (request_.sorts && request_.last == 0) return sort();
    place_named_fields();
    if (request_.whole) take_whole();
    if (finds_extreme_value()) {
      request_.aggregate = *request_.descending ? "max" : "min";
      request_.descending.reset();
    }
    if (!request_.aggregate.empty() || request_.measure != nullptr) set_figure();
    if (!request_.keys.empty()) set_keys();
    if (request_.changes_order()) rank();
  }

 private:
  [[nodiscard]] bool has_figure() const { return outline_.figure() != nullptr; }

  /// The measure that the request names, or else the one that the thread has been using.
  [[nodiscard]] std::string measure() const {
    if (request_.measure != nullptr) {
      draft_.reach(request_.measure->sql);
      return request_.measure->sql;
    }
    if (auto own = outline_.measure(); !own.empty()) return own;
    for (const auto& label : outline_.labels())
      if (const auto* column = as_column(label, draft_.profile);
          column != nullptr && column->amount() && !outline_.grouped())
        return label;
    if (auto earlier = Outline{.items = {figure_}}.measure(); !earlier.empty()) return earlier;
    throw Unresolved("It does not say which column to measure");
  }

  void show(std::vector<Item> items) {
    for (const auto& label : outline_.labels()) release(outline_, label);
    outline_.items = std::move(items);
    outline_.outer.clear();
    outline_.distinct = false;
  }

  void ungroup(std::vector<Item> items) {
    show(std::move(items));
    outline_.group.clear();
    outline_.having.clear();
    clear_order(outline_);
  }

  void list() {
    const auto call = has_figure() ? as_call(outline_.figure()->sql) : std::nullopt;
    const bool things = !request_.shows_rows && !request_.names_rows;
    if (things && !outline_.outer.empty()) return outline_.outer.clear();
    if (things && !outline_.grouped() && call && call->argument.starts_with("DISTINCT ")) {
      const auto key = call->argument.substr(9);
      ungroup({{key}});
      outline_.distinct = true;
      outline_.order = "1";
      return draft_.require(key + " IS NOT NULL");
    }
    if (!has_figure() && !outline_.grouped()) return show({all_columns(outline_)});
    ungroup({all_columns(outline_)});
    if (request_.changes_order()) rank();
  }

  void sort() {
    const auto* field = request_.measure;
    for (const auto* named : {&request_.keys, &request_.named})
      if (!named->empty()) field = named->front();
    if (has_figure() && !outline_.grouped())
      throw Unresolved("The last answer has nothing to sort");
    if (outline_.picks() || !outline_.limit.empty())
      throw Unresolved("Sorting again would change which rows are kept");
    const auto labels = outline_.labels();
    const bool by_label = field != nullptr && std::ranges::count(labels, field->sql) > 0;
    std::string key;
    if (outline_.grouped() && !by_label) {
      if (!has_figure() || (field != nullptr && field->sql != outline_.measure()))
        throw Unresolved("The last answer does not have that column");
      key = outline_.figure()->sql;
    } else {
      key = field == nullptr ? measure() : field->order_sql.empty() ? field->sql : field->order_sql;
      draft_.reach(key);
    }
    clear_order(outline_);
    const bool by_amount = field == nullptr || field->amount();
    outline_.ranking = Ranking{key, request_.descending.value_or(by_amount)};
  }

  /// Fields that stand alone take the place of their like: "what about products?".
  void place_named_fields() {
    auto& named = request_.named;
    const bool plain_list = !has_figure() && !outline_.grouped() && request_.aggregate.empty() &&
                            !request_.changes_order() && request_.keys.empty();
    if (plain_list && request_.measure != nullptr &&
        (!outline_.picks() || request_.manner == Manner::widen))
      named.push_back(std::exchange(request_.measure, nullptr));
    if (named.empty()) return;
    const auto call = has_figure() ? as_call(outline_.figure()->sql) : std::nullopt;
    if (plain_list) {
      auto items = request_.manner == Manner::widen ? outline_.items : std::vector<Item>();
      for (const auto* field : named) add_items(items, *field);
      const bool distinct = outline_.distinct && !named[0]->amount();
      show(items);
      outline_.distinct = distinct;
    } else if (outline_.grouped() || request_.changes_order()) {
      request_.keys.insert(request_.keys.end(), named.begin(), named.end());
    } else if (named.size() == 1 && request_.aggregate.empty() && call &&
               call->argument.starts_with("DISTINCT ")) {
      draft_.reach(named[0]->sql);
      show({{fmt::format("count(DISTINCT ({}))", named[0]->sql), "count", true}});
    } else {
      throw Unresolved("It does not say what to find of " + named[0]->label);
    }
  }

  void add_items(std::vector<Item>& items, const Field& field) {
    draft_.reach(field.sql);
    const bool bare = field.plain() || field.derivation == "full name";
    for (const auto& sql : cut(field.sql, ","))
      if (std::ranges::count(items, sql, &Item::sql) == 0)
        items.push_back({sql, bare ? "" : replace_all(field.derivation, " ", "_") + "_value"});
  }

  void take_whole() {
    if (outline_.grouped() && has_figure())
      ungroup({*outline_.figure()});
    else if (!request_.changes_tests())
      outline_.tests.clear();
  }

  /// "And the highest?" asks for a value after an average, and for a place after a ranking.
  [[nodiscard]] bool finds_extreme_value() const {
    if (!request_.descending || request_.last > 0 || !request_.aggregate.empty()) return false;
    const auto call = has_figure() ? as_call(outline_.figure()->sql) : std::nullopt;
    if (outline_.picks()) return false;
    if (request_.extreme_value) return true;
    if (!request_.keys.empty() && !request_.named.empty()) return false;
    return outline_.grouped() ? call && (call->name == "max" || call->name == "min") &&
                                    (call->name == "max") != *request_.descending
                              : has_figure();
  }

  Item share() {
    const auto base = has_figure() ? *outline_.figure() : figure_of("count", "*");
    const auto call = as_call(base.sql);
    const bool of_rows = request_.pronoun == Pronoun::plural || !call || call->name != "sum";
    const auto amount = request_.measure != nullptr ? figure_of("sum", measure()).sql
                        : of_rows                   ? "count(*)"
                                                    : base.sql;
    if (outline_.grouped() && request_.tests.empty())
      return {fmt::format("100.0 * {0} / sum({0}) OVER ()", amount), "percentage", true};
    auto& tests = outline_.tests;
    if (tests.empty()) throw Unresolved("It does not say which rows the share is of");
    // The latest test is the part. With none in the follow-up, all of them may be.
    const bool all = request_.test_words.none() && request_.unused.none() && tests.size() > 1 &&
                     !draft_.choices.other();
    const auto count =
        all ? tests.size() : std::clamp<std::size_t>(request_.tests.size(), 1, tests.size());
    const std::vector focus(tests.end() - static_cast<std::ptrdiff_t>(count), tests.end());
    tests.resize(tests.size() - count);
    return {fmt::format("100.0 * {0} FILTER ({1}) / {0}", amount, join(focus, " AND ")),
            "percentage", true};
  }

  Item new_figure() {
    const auto& aggregate = request_.aggregate;
    if (aggregate == "share") return share();
    if (aggregate == "count" && request_.measure == nullptr) return figure_of("count", "*");
    const auto* field = request_.measure;
    if (field != nullptr && field->table != outline_.table)
      throw Unresolved(fmt::format("{} would count once for each row of {}", field->label,
                                   draft_.profile.tables[outline_.table].name));
    if (!aggregate.empty()) return figure_of(aggregate == "count" ? "sum" : aggregate, measure());
    const auto old = outline_.measure();
    if (old.empty() || !has_figure()) {
      if (has_figure() && outline_.figure()->sql != "count(*)")
        throw Unresolved("It does not say what to find of " + field->label);
      return figure_of(draft_.choices.other() ? "avg" : "sum", measure());
    }
    auto figure = *outline_.figure();
    figure.sql = replace_all(figure.sql, "(" + old + ")", "(" + measure() + ")");
    return figure;
  }

  void set_figure() {
    const bool rows = !has_figure() && !outline_.grouped();
    if (rows && request_.aggregate.empty() && request_.keys.empty() &&
        (outline_.picks() || request_.changes_order()))
      return rank_rows_by(measure());
    if (!outline_.grouped() && request_.aggregate.empty() && request_.keys.empty() &&
        request_.last > 0)
      return;
    const auto figure = new_figure();
    if (!outline_.grouped()) {
      if (outline_.ranking) release(outline_, outline_.ranking->by);
      auto items = request_.manner == Manner::widen && !rows ? outline_.items : std::vector<Item>();
      items.push_back(figure);
      return ungroup(items);
    }
    if (request_.manner != Manner::widen || !request_.keys.empty()) {
      if (outline_.ranking && has_figure() && outline_.ranking->by == outline_.figure()->sql)
        outline_.ranking->by = figure.sql;
      std::erase_if(outline_.items, std::mem_fn(&Item::figure));
    }
    outline_.items.push_back(figure);
    outline_.outer.clear();
  }

  void set_keys() {
    const bool adds = outline_.grouped() && request_.manner == Manner::widen;
    const bool keeps_places = outline_.grouped() && outline_.picks();
    std::vector<Item> items;
    std::vector<Item> figures;
    for (const auto& item : outline_.items)
      if (item.figure || adds) (item.figure ? figures : items).push_back(item);
    if (figures.empty()) figures = {figure_.sql.empty() ? figure_of("count", "*") : figure_};
    auto keys = adds ? cut(outline_.group, ",") : std::vector<std::string>();
    for (const auto* field : request_.keys) {
      if (field->kind == Kind::prose) throw Unresolved(field->label + " is free text, not a group");
      add_items(items, *field);
      keys.push_back(field->sql);
      // Two customers may share a name.
      for (const auto& join : draft_.profile.joins)
        if (field->derivation == "full name" && join.key->table == field->table)
          keys.push_back(join.key->sql);
      // "By city" after a question about one city asks about all of them.
      std::erase_if(outline_.tests, [&](const std::string& test) {
        return is_equality(test) && request_.tests.empty() && fixes(cut(test, "=")[0], *field);
      });
    }
    items.insert(items.end(), figures.begin(), figures.end());
    show(items);
    outline_.group = join(keys, ", ");
    if (keeps_places) return keep_out_blank_keys();
    if (outline_.ranking && outline_.ranking->by == figures.back().sql) return;
    clear_order(outline_);
    const auto& order = request_.keys[0]->order_sql;
    outline_.order = order.empty() || keys.size() > 1 ? "ALL" : order;
  }

  void keep_out_blanks(const std::string& sql) {
    const auto* column = as_column(sql, draft_.profile);
    if (column != nullptr && column->column->missing > 0) draft_.require(sql + " IS NOT NULL");
  }

  void keep_out_blank_keys() { keep_out_blanks(outline_.items[0].sql); }

  void rank_rows_by(const std::string& key) {
    auto ranking = outline_.ranking.value_or(Ranking{});
    if (outline_.ranking) {
      release(outline_, ranking.by);
      if (outline_.items.size() > 1)
        std::erase_if(outline_.items, [&](const Item& item) { return item.sql == ranking.by; });
    }
    if (!outline_.items[0].sql.starts_with('*') &&
        std::ranges::count(outline_.items, key, &Item::sql) == 0)
      outline_.items.push_back({key});
    ranking.by = key;
    outline_.ranking = ranking;
    keep_out_blanks(key);
  }

  /// Gives a query that has no ranking the one that the request implies.
  void start_ranking() {
    if (outline_.grouped()) {
      if (!has_figure()) throw Unresolved("It does not say what to rank by");
      std::vector<std::string> figures;
      for (const auto& item : outline_.items)
        if (item.figure) figures.push_back(item.sql);
      auto by = figures[draft_.choices.pick(figures.size())];
      // Shares of a total rank as their amounts do, and a window cannot rank by another.
      if (by.ends_with(" OVER ()")) by = cut(by, "/").front();
      outline_.ranking = Ranking{by};
      return;
    }
    const auto key = measure();
    if (has_figure()) ungroup({all_columns(outline_)});
    rank_rows_by(key);
  }

  void rank() {
    const bool has_rows = outline_.grouped() || !has_figure();
    if (!outline_.ranking && !request_.descending) {
      if (request_.reverses || request_.first != 1 || !has_rows)
        throw Unresolved("The last answer is not ranked");
      outline_.limit = std::to_string(request_.last);
      return;
    }
    const bool sorted_by_figure =
        outline_.ranking && std::ranges::any_of(outline_.items, [&](const Item& item) {
          return item.figure && item.sql == outline_.ranking->by;
        });
    if (outline_.grouped() && !outline_.picks() && !sorted_by_figure && request_.descending)
      outline_.ranking.reset();
    const bool sought_lowest = outline_.picks() && !outline_.ranking->descending;
    if (!outline_.ranking) start_ranking();
    auto& ranking = *outline_.ranking;
    ranking.ties = ranking.ties || ranking.last == 0;
    // After "which has the fewest?", the "top three" may be the three with the fewest.
    const bool same_end = sought_lowest && request_.last > 0 && request_.says_top &&
                          (ranking.last == 1 || request_.manner == Manner::narrow) &&
                          !draft_.choices.other();
    if (request_.descending && !same_end) ranking.descending = *request_.descending;
    if (request_.reverses) ranking.descending = !ranking.descending;
    if (request_.last > 0) std::tie(ranking.first, ranking.last) = {request_.first, request_.last};
    // "And the lowest?" keeps the length of a list, but not a single later place.
    if (request_.descending && request_.last == 0 && (ranking.last == 0 || ranking.first > 1))
      ranking.first = ranking.last = 1;
    if (ranking.last > ranking.first && !outline_.grouped()) outline_.distinct = false;
    if (outline_.grouped()) keep_out_blank_keys();
    outline_.order.clear();
    outline_.limit.clear();
    outline_.outer.clear();
  }

  Draft& draft_;
  Outline& outline_;
  Request request_;
  const Item& figure_;
};

}  // namespace

void point_at_result(Draft& draft, Pronoun pronoun, const Rows& result) {
  auto& outline = draft.outline;
  const auto* figure = outline.figure();
  std::vector<std::string> tests;
  if (pronoun == Pronoun::singular && names_one(draft, result)) {
    const auto key = outline.grouped() ? outline.group : outline.items[0].sql;
    tests = {among_results(draft, key, result)};
    // What found the thing may or may not be meant to hold still.
    if (!outline.tests.empty() && outline.grouped() == draft.choices.other()) outline.tests.clear();
  } else if (outline.grouped() &&
             (outline.picks() || !outline.having.empty() || !outline.limit.empty())) {
    tests = {among_results(draft, outline.group, result)};
  } else if (outline.picks()) {
    tests = {among_results(draft, outline.ranking->by, {})};
    if (!outline.ranking->ties && outline.ranking->by != "_row")
      throw Unresolved("Ties leave open which rows the last answer's LIMIT kept");
  } else if (!outline.limit.empty()) {
    throw Unresolved("The last answer's LIMIT leaves open which rows are meant");
  } else if (figure != nullptr) {
    const auto filters = filters_in(figure->sql);
    const std::set parts(filters.begin(), filters.end());
    const auto call = as_call(figure->sql);
    if (parts.size() == 1) tests = tests_in(filters[0]);
    if (parts.size() > 1)
      tests = {"(" + join(std::vector(parts.begin(), parts.end()), " OR ") + ")"};
    if (call && !outline.grouped() && (call->name == "max" || call->name == "min") &&
        pronoun == Pronoun::singular) {
      tests = {fmt::format("{} = ({})", call->argument, to_sql(outline, draft.profile))};
      draft.glossary.try_emplace(tests[0], words_for(call->argument, draft.glossary) + " is the " +
                                               (call->name == "max" ? "highest" : "lowest"));
    }
  }
  if (outline.picks()) clear_order(outline);
  outline.having.clear();
  for (const auto& test : tests) draft.require(test);
}

void revise(Draft& draft, const Request& request, const Item& figure) {
  Reviser(draft, request, figure).run();
}

}  // namespace rowsight::follow_up
