#include "planner/enumerate.h"

#include <algorithm>
#include <functional>

#include "planner/condition_sets.h"
#include "planner/rank/features.h"

namespace rowsight {
namespace {

constexpr std::size_t beam_width = 16;
constexpr std::size_t most_unnamed_fields = 14;

using Plans = std::vector<ScoredPlan>;

class Enumerator {
 public:
  Enumerator(const Grounding& grounding, const Weights& weights)
      : grounding_(grounding), question_(grounding.question), weights_(weights) {
    for (const auto& where : choose_conditions(grounding, weights))
      for (std::size_t table = 0; table < grounding.profile.tables.size(); ++table)
        starts_.push_back({{.table = table, .where = where}});
    std::size_t unnamed_targets = 0;
    std::size_t unnamed_measures = 0;
    for (const auto* field : grounding.fields) {
      const bool named = grounding.mention(*field).words.any() || field->read();
      const bool within_text =
          field->parts.size() == 1 && field->kind != Kind::text && !field->read();
      if (!within_text && (named || field->subject || unnamed_targets++ < most_unnamed_fields))
        targets_.push_back(field);
      if (field->ordered() &&
          ((named && (!field->identifier() || grounding.mention(*field).share > 0.9)) ||
           (!field->identifier() && !field->flag() && !field->calendar &&
            unnamed_measures++ < most_unnamed_fields)))
        measures_.push_back(field);
    }
  }

  Plans run() {
    const bool ranks = has_any({"max", "min", "first", "last", "greater", "less", "outcome"}) ||
                       std::ranges::any_of(grounding_.literals, &Literal::ordinal);
    if (question_.asks == "whether") claims(ranks);
    if (question_.claim || (question_.asks == "whether" && !question_.has("or")))
      return std::move(found_);
    finish(step(with_targets(shaped(Shape::list), true), &Enumerator::target_variants));
    finish(aggregated(shaped(Shape::total)));
    if (ranks) {
      finish(step(step(step(with_targets(shaped(Shape::top), true), &Enumerator::orders),
                       &Enumerator::ranks),
                  &Enumerator::target_variants));
      finish(step(step(aggregated(with_targets(shaped(Shape::group_top))), &Enumerator::directions,
                       2 * beam_width),
                  &Enumerator::ranks));
    }
    if (has_any({"each", "distinct"}) || question_.asks == "none" ||
        std::ranges::any_of(grounding_.conditions,
                            [](const Condition& condition) { return !condition.choices.empty(); }))
      finish(
          step(aggregated(with_targets(shaped(Shape::breakdown))), &Enumerator::target_variants));
    if (question_.has("each") && question_.has("mean"))
      finish(aggregated(with_targets(shaped(Shape::per_group))));
    finish(step(aggregated(with_targets(step(shaped(Shape::having), &Enumerator::bounds))),
                &Enumerator::group_counts));
    if (question_.asks != "whether") contrasts();
    return std::move(found_);
  }

 private:
  using Emit = std::function<void(const Plan&)>;

  [[nodiscard]] bool has_any(std::initializer_list<std::string_view> classes) const {
    return std::ranges::any_of(classes, [&](std::string_view name) { return question_.has(name); });
  }

  /// Replaces each plan by its variants, and keeps the best.
  template <typename Vary>
  Plans step(const Plans& plans, Vary vary, std::size_t width = beam_width) const {
    Plans next;
    const Emit emit = [&](const Plan& plan) {
      const auto orders_another_table = [&](const Condition* condition) {
        return condition->uses_row_order && condition->field->table != plan.table;
      };
      if (!joins_for(plan, grounding_.profile) ||
          std::ranges::any_of(plan.conditions(), orders_another_table))
        return;
      Scorecard card(weights_);
      score_plan(plan, grounding_, card);
      next.push_back({plan, card.total()});
    };
    for (const auto& scored : plans) std::invoke(vary, this, scored.plan, emit);
    keep_best(next, width);
    return next;
  }

  void finish(const Plans& plans) { found_.insert(found_.end(), plans.begin(), plans.end()); }

  [[nodiscard]] Plans shaped(Shape shape) const {
    auto plans = starts_;
    for (auto& scored : plans) scored.plan.shape = shape;
    return plans;
  }

  [[nodiscard]] Plans with_targets(const Plans& plans, bool whole_rows = false) const {
    return step(
        plans,
        [&](const Enumerator*, Plan plan, const Emit& emit) {
          if (whole_rows) emit(plan);
          for (const auto* target : targets_) {
            plan.target = target;
            if (whole_rows ||
                (target->kind != Kind::prose && !(target->read() && target->amount()) &&
                 target->parts.size() + (target->kind == Kind::number ? 1 : 0) < 3))
              emit(plan);
          }
        },
        beam_width * (grounding_.profile.tables.size() > 1 ? 2 : 1));
  }

  [[nodiscard]] Plans aggregated(const Plans& plans) const {
    return step(plans, &Enumerator::aggregates, 2 * beam_width);
  }

  /// The target from the file's total rows, or with a second field as in "name and city".
  void target_variants(Plan plan, const Emit& emit) const {
    emit(plan);
    if (plan.target == nullptr) return;
    if (plan.shape == Shape::list && grounding_.profile.tables[plan.table].total_rows > 0 &&
        plan.target->plain() && !plan.reads_text() &&
        std::ranges::none_of(plan.where, &Condition::uses_row_order)) {
      auto totalled = plan;
      totalled.from_totals = true;
      emit(totalled);
    }
    const auto& first = grounding_.mention(*plan.target).words;
    for (const auto* field : targets_)
      for (std::size_t at = 1; at + 1 < question_.words.size(); ++at)
        if (question_.words[at].text == "and" && first[at - 1] && field != plan.target &&
            field->parts.size() < 2 &&
            (grounding_.mention(*field).words & ~first &
             Phrase{at + 1, std::min(at + 3, most_question_words)}.words())
                .any()) {
          plan.second_target = field;
          emit(plan);
        }
  }

  void aggregates(Plan plan, const Emit& emit) const {
    const auto over = [&](Aggregate aggregate, const Field* measure) {
      plan.aggregate = aggregate;
      plan.measure = measure;
      if (measure == nullptr || measure != plan.target) emit(plan);
    };
    const bool alone = plan.shape == Shape::total;
    const bool summed_only = plan.shape == Shape::per_group;
    over(Aggregate::count, nullptr);
    for (const auto* field : targets_)
      if (!summed_only && has_any({"count", "distinct"}) &&
          (field->kind != Kind::number || field->plain()) &&
          (grounding_.mention(*field).words.any() || question_.has("distinct")))
        over(Aggregate::distinct, field);
    for (const auto* measure : measures_) {
      if (measure->identifier() && named_like_identifier(measure->column->column.name)) continue;
      if (measure->amount()) over(Aggregate::sum, measure);
      if (summed_only) continue;
      const bool contrast = plan.shape == Shape::contrast;
      if (plan.shape != Shape::group_top && (contrast || has_any({"max", "last"})))
        over(Aggregate::max, measure);
      if (plan.shape != Shape::group_top && has_any({"min", "first"}))
        over(Aggregate::min, measure);
      if (measure->kind != Kind::number) continue;
      if (alone && has_any({"range", "difference"})) over(Aggregate::range, measure);
      if (question_.has("mean") ? !measure->identifier() && !measure->calendar
                                : !alone && measure->amount())
        over(Aggregate::mean, measure);
      if (question_.has("median")) over(Aggregate::median, measure);
      if (question_.has("deviation")) over(Aggregate::deviation, measure);
    }
    if (!summed_only && plan.shape != Shape::contrast && has_any({"share", "ratio", "correlation"}))
      proportions(plan, emit);
  }

  void proportions(Plan plan, const Emit& emit) const {
    std::vector<const Field*> amounts;
    std::ranges::copy_if(measures_, std::back_inserter(amounts),
                         [](const Field* field) { return field->amount() && !field->flag(); });
    for (const auto* part : amounts)
      for (const auto* whole : amounts) {
        if (part == whole || grounding_.mention(*part).words.none() || part->parts.size() > 1 ||
            whole->parts.size() > 1)
          continue;
        auto divided = plan;
        divided.aggregate = question_.has("share") ? Aggregate::portion : Aggregate::rate;
        if (question_.has("correlation")) divided.aggregate = Aggregate::correlation;
        divided.measure = part;
        divided.second_measure = whole;
        emit(divided);
      }
    if (!question_.has("share")) return;
    amounts.push_back(nullptr);
    plan.aggregate = Aggregate::share;
    for (const auto* measure : amounts) {
      plan.measure = measure;
      focuses(plan, emit);
    }
  }

  /// Moves one condition, or all, from the filter to the focus.
  void focuses(const Plan& plan, const Emit& emit) const {
    for (const auto* condition : plan.where) {
      auto focused = plan;
      std::erase(focused.where, condition);
      focused.focus = {condition};
      emit(focused);
    }
    if (plan.where.size() < 2) return;
    auto focused = plan;
    focused.focus = std::exchange(focused.where, {});
    emit(focused);
  }

  void directions(Plan plan, const Emit& emit) const {
    for (const bool descending : {true, false}) {
      plan.descending = descending;
      emit(plan);
    }
  }

  void orders(Plan plan, const Emit& emit) const {
    directions(plan, emit);
    for (const auto* measure : measures_) {
      plan.measure = measure;
      directions(plan, emit);
    }
  }

  [[nodiscard]] static bool is_free(const Plan& plan, const Literal& literal) {
    return literal.unit == Unit::number &&
           std::ranges::none_of(plan.conditions(), [&](const Condition* condition) {
             return (condition->words & literal.words()).any();
           });
  }

  void ranks(const Plan& plan, const Emit& emit) const {
    emit(plan);
    const auto limited = [&](int first, int last, WordSet words) {
      auto ranked = plan;
      std::tie(ranked.first_rank, ranked.last_rank, ranked.rank_words) =
          std::tuple(first, last, words);
      emit(ranked);
    };
    for (const auto& literal : grounding_.literals)
      if (is_free(plan, literal) && literal.value >= 2 && literal.value <= 100 &&
          literal.sql.find('.') == std::string::npos) {
        const int rank = static_cast<int>(literal.value);
        limited(literal.ordinal ? rank : 1, rank, literal.words());
      }
  }

  void bounds(Plan plan, const Emit& emit) const {
    for (const auto& literal : grounding_.literals) {
      if (!is_free(plan, literal) || literal.ordinal) continue;
      for (const auto& comparator : comparators(question_, literal)) {
        plan.bound = {
            comparator, literal.sql,
            literal.words() | (comparator.cue != nullptr ? comparator.cue->words() : WordSet())};
        emit(plan);
      }
    }
    for (const auto& cue : question_.cues) {
      if (cue.is("repeat"))
        plan.bound = {
            cue.text == "twice" ? Comparator{"=", "is"} : Comparator{">=", "is at least", &cue},
            "2", cue.words()};
      else if (cue.is("zero") && cue.text != "any" && plan.shape == Shape::total)
        plan.bound = {{"=", "is"}, "0", cue.words()};
      else if (cue.is("only") && plan.shape == Shape::total)
        plan.bound = {{"=", "is"}, "1", cue.words()};
      else
        continue;
      emit(plan);
    }
  }

  void group_counts(Plan plan, const Emit& emit) const {
    emit(plan);
    plan.counts_groups = true;
    if (question_.has("count")) emit(plan);
  }

  void sides(const Plan& plan, const Emit& emit) const {
    const auto kinds =
        question_.asks == "whether"
            ? std::vector{Contrast::greater, Contrast::equal}
            : std::vector{Contrast::gap, Contrast::difference, Contrast::change, Contrast::ratio};
    for (const auto* choice : plan.where) {
      if (choice->choices.size() != 2) continue;
      auto split = plan;
      std::erase(split.where, choice);
      split.choice = choice;
      for (const auto kind : kinds) {
        split.contrast = kind;
        split.focus = choice->choices;
        emit(split);
        std::swap(split.focus[0], split.focus[1]);
        if (kind != Contrast::gap && kind != Contrast::equal) emit(split);
      }
    }
  }

  void contrasts() { finish(aggregated(step(shaped(Shape::contrast), &Enumerator::sides, 12))); }

  void claims(bool ranked) {
    const bool universal =
        !question_.claim && std::ranges::any_of(question_.cues, [&](const Cue& cue) {
          return cue.is("all") && (cue.begin == 0 || question_.words[cue.begin - 1].text != "at");
        });
    finish(step(shaped(Shape::exists), [&](const Enumerator*, const Plan& plan, const Emit& emit) {
      if (!plan.where.empty() && !universal) emit(plan);
    }));
    finish(aggregated(step(shaped(Shape::total), &Enumerator::bounds)));
    contrasts();
    if (has_any({"all", "only"})) finish(step(shaped(Shape::all), &Enumerator::focuses));
    if (ranked) finish(step(step(shaped(Shape::leads), &Enumerator::focuses), &Enumerator::orders));
  }

  const Grounding& grounding_;
  const Question& question_;
  const Weights& weights_;
  Plans starts_;
  std::vector<const Field*> targets_;
  std::vector<const Field*> measures_;
  Plans found_;
};

}  // namespace

std::vector<ScoredPlan> enumerate_plans(const Grounding& grounding, const Weights& weights,
                                        std::size_t most) {
  auto plans = Enumerator(grounding, weights).run();
  keep_best(plans, most);
  return plans;
}

}  // namespace rowsight
