#include <fmt/format.h>

#include <algorithm>

#include "planner/plan.h"
#include "util/text.h"

namespace rowsight {
namespace {

/// With more values than this, a filter is taken to say which of them are meant.
constexpr std::int64_t most_groups_kept_whole = 12;

std::string all_of(const std::vector<const Condition*>& conditions) {
  std::vector<std::string> tests;
  tests.reserve(conditions.size());
  for (const auto* condition : conditions) tests.push_back(condition->sql);
  return join(tests, " AND ");
}

class SqlWriter {
 public:
  SqlWriter(const Plan& plan, const Grounding& grounding, SqlStyle style)
      : plan_(plan),
        grounding_(grounding),
        exact_(style == SqlStyle::exact),
        joins_(joins_for(plan, grounding.profile).value()) {}

  [[nodiscard]] std::string write() const {
    switch (plan_.shape) {
      case Shape::list:
        return list();
      case Shape::total:
        return select(plan_.bound ? named(bounded(), "answer") : named_aggregate());
      case Shape::top:
        return top();
      case Shape::group_top:
        return grouped(true) + leading(aggregate());
      case Shape::breakdown:
        return grouped(false) +
               (exact_ ? " ORDER BY " +
                             (plan_.target->order_sql.empty() ? "ALL" : plan_.target->order_sql)
                       : "");
      case Shape::having: {
        const auto groups = grouped(true) + " HAVING " + bounded();
        return plan_.counts_groups
                   ? fmt::format("SELECT {} FROM ({})", named("count(*)", "count"), groups)
                   : groups + (exact_ ? " ORDER BY 1" : "");
      }
      case Shape::per_group:
        return fmt::format(
            "SELECT {} FROM ({} GROUP BY {})", named(rounded("avg(amount)"), "average"),
            select(aggregate() + " AS amount", not_blank(*plan_.target)), plan_.target->sql);
      case Shape::contrast:
        return select(plan_.contrast >= Contrast::greater
                          ? named(contrast(), "answer")
                          : named(rounded(contrast()), contrast_name(plan_.contrast)));
      case Shape::exists:
        return select(named("count(*) > 0", "answer"));
      case Shape::all:
        return select(named("bool_and((" + all_of(plan_.focus) + ") IS TRUE)", "answer"));
      case Shape::leads:
        return select(
            named(fmt::format("{0}({1}) FILTER ({2}) IS NOT DISTINCT FROM {0}({1})",
                              plan_.descending ? "max" : "min", order_key(), all_of(plan_.focus)),
                  "answer"));
    }
    return {};
  }

 private:
  [[nodiscard]] std::string named(const std::string& sql, std::string_view name) const {
    return exact_ ? sql + " AS " + sql_name(name) : sql;
  }

  [[nodiscard]] std::string rounded(const std::string& sql) const {
    const auto places = grounding_.question.rounding;
    return places && exact_ ? fmt::format("round({}, {})", sql, *places) : sql;
  }

  [[nodiscard]] std::string shown(const Field& field) const {
    if (field.amount() && grounding_.question.rounding) return named(rounded(field.sql), "rounded");
    if (field.plain() || field.derivation == "full name") return field.sql;
    return named(field.sql,
                 field.read() ? "answer" : replace_all(field.derivation, " ", "_") + "_value");
  }

  [[nodiscard]] std::string targets() const {
    if (plan_.target == nullptr)
      return uses_row_order() && exact_ ? "* EXCLUDE (_row, _source_row)" : "*";
    return shown(*plan_.target) +
           (plan_.second_target != nullptr ? ", " + shown(*plan_.second_target) : "");
  }

  [[nodiscard]] bool uses_row_order() const {
    const bool by_position =
        (plan_.shape == Shape::top || plan_.shape == Shape::leads) && plan_.measure == nullptr;
    return by_position || std::ranges::any_of(plan_.conditions(), &Condition::uses_row_order);
  }

  [[nodiscard]] std::string order_key() const {
    return plan_.measure != nullptr ? plan_.measure->sql : "_row";
  }

  /// A test that leaves out blanks, if the field can have any.
  [[nodiscard]] std::string not_blank(const Field& field) const {
    if (field.derivation == "full name") return not_blank(*field.parts.back());
    const auto filled = [&](const Field* part) {
      return part->plain() && part->column->missing == 0 && part->table == plan_.table;
    };
    const auto computable = [&](const Field* part) { return part->ordered() && filled(part); };
    const bool never = field.plain()
                           ? filled(&field)
                           : field.derivation != "quotient" && field.derivation != "date" &&
                                 std::ranges::all_of(field.parts, computable);
    return exact_ && !never ? field.sql + " IS NOT NULL" : "";
  }

  /// The group with the fewest matching rows may have none, so its rows must not be filtered away.
  [[nodiscard]] bool counts_inside() const {
    const auto on_target = [&](const Condition* condition) {
      return condition->field->column == plan_.target->column;
    };
    return exact_ && plan_.shape == Shape::group_top && !plan_.descending &&
           plan_.aggregate == Aggregate::count && !plan_.where.empty() &&
           std::ranges::none_of(plan_.where, on_target) &&
           std::ranges::none_of(
               plan_.where,
               [](const Condition* condition) { return condition->kind.starts_with("period"); }) &&
           plan_.target->column->distinct <= most_groups_kept_whole;
  }

  /// The join to a table whose figure is added up. Each of its rows must count once, however many
  /// of the plan's rows refer to it.
  [[nodiscard]] const Join* measured_parent() const {
    if (plan_.shape != Shape::total || plan_.aggregate == Aggregate::share ||
        !repeats_measure(plan_))
      return nullptr;
    const auto found = std::ranges::find_if(
        joins_, [&](const Join* join) { return join->key->table == plan_.measure->table; });
    return *found;
  }

  [[nodiscard]] std::string select(const std::string& columns, const std::string& also = "") const {
    const auto table = [&](std::size_t index) {
      return sql_name(grounding_.profile.tables[index].name);
    };
    if (const auto* parent = measured_parent();
        parent != nullptr && also.empty() && !columns.starts_with(parent->key->sql))
      return fmt::format("SELECT {} FROM {} WHERE {} IN ({})", columns, table(parent->key->table),
                         parent->key->sql, select(parent->key->sql));
    auto sql = fmt::format("SELECT {} FROM {}{}", columns,
                           plan_.from_totals            ? "totals."
                           : uses_row_order() && exact_ ? "numbered."
                                                        : "",
                           table(plan_.table));
    for (const auto* join : joins_)
      sql += fmt::format(" {}JOIN {} ON {} = {}", exact_ ? "LEFT " : "", table(join->key->table),
                         join->from->sql, join->key->sql);
    auto tests = counts_inside() ? "" : all_of(plan_.where);
    if (!also.empty()) tests += (tests.empty() ? "" : " AND ") + also;
    return tests.empty() ? sql : sql + " WHERE " + tests;
  }

  [[nodiscard]] std::string list() const {
    const bool distinct = plan_.distinct && exact_;
    const bool drop_blanks = plan_.target != nullptr && plan_.second_target == nullptr;
    return select((distinct ? "DISTINCT " : "") + targets(),
                  drop_blanks ? not_blank(*plan_.target) : "") +
           (distinct ? " ORDER BY 1" : "");
  }

  [[nodiscard]] std::string top() const {
    if (plan_.measure == nullptr) return select(targets()) + ordered("_row");
    const bool show_measure =
        exact_ && plan_.target != nullptr && plan_.measure->column != plan_.target->column;
    const bool show_read = exact_ && plan_.target != nullptr && plan_.measure->read();
    const auto columns = targets() + (show_read      ? ", " + named(plan_.measure->sql, "amount")
                                      : show_measure ? ", " + shown(*plan_.measure)
                                                     : "");
    return select((plan_.distinct && exact_ ? "DISTINCT " : "") + columns,
                  not_blank(*plan_.measure)) +
           leading(plan_.measure->sql);
  }

  [[nodiscard]] std::string ordered(const std::string& key) const {
    return fmt::format(" ORDER BY {}{} LIMIT {}{}", key, plan_.descending ? " DESC" : "",
                       plan_.last_rank - plan_.first_rank + 1,
                       plan_.first_rank > 1 ? fmt::format(" OFFSET {}", plan_.first_rank - 1) : "");
  }

  /// Keeps the wanted ranks, with their ties.
  [[nodiscard]] std::string leading(const std::string& key) const {
    if (!exact_) return ordered(key);
    const auto order = key + (plan_.descending ? " DESC" : "");
    if (plan_.first_rank == plan_.last_rank)
      return fmt::format(" QUALIFY {}rank() OVER (ORDER BY {}) = {} ORDER BY 1",
                         plan_.first_rank > 1 ? "dense_" : "", order, plan_.first_rank);
    return fmt::format(" QUALIFY rank() OVER (ORDER BY {0}) <= {1} ORDER BY {0}, 1", order,
                       plan_.last_rank);
  }

  [[nodiscard]] std::string grouped(bool drop_blanks) const {
    const auto& target = *plan_.target;
    const bool show = exact_ || plan_.shape == Shape::breakdown;
    auto keys =
        target.sql + (plan_.second_target != nullptr ? ", " + plan_.second_target->sql : "");
    // Two customers may share a name.
    if (exact_ && (target.identifier() || target.derivation == "full name"))
      for (const auto* join : joins_)
        if (join->key->table == target.table && join->key != &target) keys += ", " + join->key->sql;
    return select(targets() + (show ? ", " + named_aggregate() : ""),
                  drop_blanks ? not_blank(target) : "") +
           " GROUP BY " + keys;
  }

  [[nodiscard]] std::string aggregate(const std::string& filter = "") const {
    const auto of = [&](std::string_view function, const std::string& rows) {
      const auto argument = plan_.measure != nullptr ? plan_.measure->sql : "*";
      return fmt::format("{}({}){}", function, argument,
                         rows.empty() ? "" : " FILTER (" + rows + ")");
    };
    switch (plan_.aggregate) {
      case Aggregate::distinct:
        return fmt::format(
                   fmt::runtime(plan_.measure->derivation == "full name" ? "count(DISTINCT ({}))"
                                                                         : "count(DISTINCT {})"),
                   plan_.measure->sql) +
               (filter.empty() ? "" : " FILTER (" + filter + ")");
      case Aggregate::mean:
        return of("avg", filter);
      case Aggregate::deviation:
        return of("stddev", filter);
      case Aggregate::range:
        return of("max", filter) + " - " + of("min", filter);
      case Aggregate::correlation:
        return fmt::format("corr({}, {})", plan_.measure->sql, plan_.second_measure->sql);
      case Aggregate::share:
        return share();
      case Aggregate::portion:
      case Aggregate::rate:
        return fmt::format("{}{} / sum({})", plan_.aggregate == Aggregate::portion ? percent() : "",
                           of("sum", ""), plan_.second_measure->sql);
      default:
        return of(aggregate_name(plan_.aggregate), counts_inside() ? all_of(plan_.where) : filter);
    }
  }

  [[nodiscard]] std::string percent() const {
    return grounding_.question.has("fraction") ? "" : "100.0 * ";
  }

  [[nodiscard]] std::string share() const {
    const auto part = all_of(plan_.focus);
    if (plan_.measure != nullptr)
      return fmt::format(fmt::runtime(exact_ ? "{0}coalesce(sum({1}) FILTER ({2}), 0) / sum({1})"
                                             : "{0}sum({1}) FILTER ({2}) / sum({1})"),
                         percent(), plan_.measure->sql, part);
    return fmt::format("{}count(*) FILTER ({}) / count({})", percent(), part,
                       grounding_.question.has("present") ? plan_.focus.front()->field->sql : "*");
  }

  [[nodiscard]] std::string named_aggregate() const {
    std::string name(aggregate_name(plan_.aggregate));
    if (plan_.aggregate == Aggregate::mean) name = "average";
    if (plan_.aggregate == Aggregate::distinct) name = "count";
    if (plan_.aggregate == Aggregate::share || plan_.aggregate == Aggregate::portion)
      name = percent().empty() ? "fraction" : "percentage";
    return named(rounded(aggregate()), name);
  }

  [[nodiscard]] std::string bounded() const {
    return fmt::format("{} {} {}", aggregate(), plan_.bound->comparator.sign, plan_.bound->number);
  }

  [[nodiscard]] std::string contrast() const {
    const auto a = aggregate(plan_.focus.at(0)->sql);
    const auto b = aggregate(plan_.focus.at(1)->sql);
    switch (plan_.contrast) {
      case Contrast::gap:
        return fmt::format("abs({} - {})", a, b);
      case Contrast::difference:
        return fmt::format("{} - {}", a, b);
      case Contrast::change:
        return fmt::format("100.0 * ({0} - {1}) / abs({1})", a, b);
      case Contrast::ratio:
        return fmt::format("{} / {}", a, b);
      default:
        return fmt::format("{} {} {}", a, plan_.contrast == Contrast::greater ? ">" : "=", b);
    }
  }

  const Plan& plan_;
  const Grounding& grounding_;
  bool exact_;
  std::vector<const Join*> joins_;
};

}  // namespace

std::string plan_sql(const Plan& plan, const Grounding& grounding, SqlStyle style) {
  return SqlWriter(plan, grounding, style).write();
}

}  // namespace rowsight
