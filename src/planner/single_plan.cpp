#include "planner/single_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "model/replies.h"
#include "planner/advisor.h"
#include "planner/candidates.h"
#include "planner/objections.h"
#include "planner/row_questions.h"
#include "planner/text_steps.h"
#include "planner/usual_names.h"
#include "planner/written_queries.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t most_candidates = 32;
constexpr std::size_t most_candidates_when_large = 10;
constexpr std::int64_t large_table_rows = 1'000'000;
constexpr std::size_t most_judged = 8;
/// Candidates that trail the best by more than this are not shown to the model.
constexpr double judged_margin = 4.5;
/// How far the model's log-likelihood counts beside the ranker's score.
constexpr double likelihood_weight = 0.4;
/// What each test costs a query in log-likelihood just by making it longer, which is given back.
constexpr double length_of_a_test = 3.5;
/// What a result gains when the model's own query gives it too.
constexpr double agreement_bonus = 0.7;
/// Above this confidence the model is not asked to judge the candidates,
constexpr double settled = 0.9;
/// A model that can judge them writes a query of its own only if "none of these" has this share.
constexpr double open_to_others = 0.25;
/// Below this confidence, it may also write a query that reads the text.
constexpr double open_to_reading = 0.4;
constexpr std::size_t samples_without_likelihoods = 5;
constexpr double most_lost_for_idiom = 1.5;

/// The candidates that give one result.
struct Outcome {
  const Candidate* best = nullptr;
  double probability = 0;
};

double tests_in(const std::string& sql) {
  return static_cast<double>(split(sql, " WHERE ").size() + split(sql, " AND ").size() - 2);
}

/// No model would think of writing these, however right they are.
bool uses_our_idiom(const std::string& sql) {
  return std::ranges::any_of(std::array{"date_in(", "make_date(", "strftime(", "isodow("},
                             [&](const char* call) { return sql.find(call) != std::string::npos; });
}

class Planner {
 public:
  Planner(const std::string& question, const PlanningContext& context)
      : context_(context), advisor_(context.model, context.control) {
    grounding_ = ground(context.profile, context.database, question, [&](Grounding& grounding) {
      renaming_ = use_usual_names(grounding, advisor_);
      if (!renaming_) advisor_.link_open_words(grounding);
    });
    if (!renaming_) return;
    const auto rounding = grounding_->question.rounding;
    grounding_ = ground(context.profile, context.database, renaming_->question,
                        [&](Grounding& grounding) { advisor_.link_open_words(grounding); });
    grounding_->question.rounding = rounding;
  }

  Planning run() {
    add_text_steps(*grounding_, context_.database);
    const bool large = std::ranges::any_of(
        context_.profile.tables, [](const auto& table) { return table.rows > large_table_rows; });
    const TrialRunner run = [&, trial = trial_runner(context_.database)](const std::string& sql) {
      context_.control.throw_if_cancelled();
      return trial(sql);
    };
    candidates_ = find_candidates(*grounding_, weights_, run,
                                  large ? most_candidates_when_large : most_candidates);
    const bool reads = !candidates_.empty() && !candidates_[0].result;
    const bool likelihoods = context_.model.scores_any_text();
    const double confidence = candidates_.empty() ? 0 : outcomes()[0].probability;
    if (!reads && confidence < settled && (!likelihoods || shares().back() >= open_to_others))
      add_written(likelihoods ? 1 : samples_without_likelihoods);
    if (confidence < open_to_reading &&
        (reads || (!likelihoods && grounding_->fields.back()->read())))
      add_written_reading(confidence);
    if (candidates_.empty()) return {.refusal = "The question names nothing that the table holds."};
    if (!reads && confidence < settled) add_likelihoods();
    return conclude();
  }

  [[nodiscard]] bool may_compare() const {
    if (candidates_.empty()) return false;
    const auto& plan = outcomes()[0].best->plan;
    const auto of_two = [&](const Field* field) {
      return (field->parts.size() > 1 || field->read()) && plan->shape != Shape::top &&
             plan->aggregate != Aggregate::max && plan->aggregate != Aggregate::min;
    };
    return !plan || plan->shape == Shape::contrast || plan->aggregate == Aggregate::range ||
           std::ranges::any_of(plan->fields(), of_two);
  }

 private:
  void add_written(std::size_t count) {
    const TrialRunner guarded = [&](const std::string& sql) {
      return try_guarded(sql, trial_rows, context_);
    };
    for (const auto& sql : advisor_.write_queries(*grounding_, count)) {
      auto written = written_candidate(sql, *grounding_, weights_, guarded);
      if (!written) continue;
      const auto outcome = written->outcome();
      bool known = false;
      for (auto& candidate : candidates_) {
        if (candidate.outcome() != outcome) continue;
        candidate.score += agreement_bonus;
        known = true;
      }
      if (!known) candidates_.push_back(std::move(*written));
    }
    std::ranges::stable_sort(candidates_, std::greater(), &Candidate::score);
  }

  /// Such a query cannot be tried, so it competes for all that the leading result leaves.
  void add_written_reading(double confidence) {
    const auto [sql, chance] = advisor_.write_text_query(*grounding_);
    if (!calls_reader(sql) || !try_guarded(sql, 0, context_)) return;
    const double edge = std::log((1 - confidence) / shares().back());
    candidates_.push_back(unrun_candidate(sql, *grounding_, weights_));
    candidates_.back().score += edge;
    // An endpoint may not say how sure it was.
    if (chance > 0) candidates_.back().score += likelihood_weight * std::log(chance);
    std::ranges::stable_sort(candidates_, std::greater(), &Candidate::score);
  }

  /// Shifts probability among the leading candidates towards those that the model finds likely.
  void add_likelihoods() {
    std::vector<Candidate*> judged;
    std::vector<std::string> queries;
    for (auto& candidate : candidates_) {
      const bool close =
          judged.size() < most_judged && candidate.score > candidates_[0].score - judged_margin;
      if (!candidate.result || (candidate.plan && !close)) continue;
      judged.push_back(&candidate);
      queries.push_back(candidate.plan ? plan_sql(*candidate.plan, *grounding_, SqlStyle::sketch)
                                       : candidate.sql);
    }
    const auto differs = [&](const Candidate* other) {
      return other->outcome() != judged[0]->outcome();
    };
    if (std::ranges::none_of(judged, differs)) return;
    const auto likelihoods = advisor_.likelihoods(*grounding_, queries);
    if (!likelihoods) return;
    std::vector<double> before;
    before.reserve(judged.size());
    for (const auto* candidate : judged) before.push_back(candidate->score);
    const auto shares = softmax(before);
    const double highest = std::ranges::max(*likelihoods);
    double scale = 0;
    for (std::size_t i = 0; i < judged.size(); ++i) {
      judged[i]->model_shift = likelihood_weight * ((*likelihoods)[i] - highest +
                                                    length_of_a_test * tests_in(queries[i]));
      if (uses_our_idiom(queries[i]))
        judged[i]->model_shift = std::max(judged[i]->model_shift, -most_lost_for_idiom);
      scale += shares[i] * std::exp(judged[i]->model_shift);
    }
    for (std::size_t i = 0; i < judged.size(); ++i) {
      auto* candidate = judged[i];
      // A model always prefers its own query; that counts as far as it was sure of it.
      if (!candidate->plan) candidate->model_shift += likelihood_weight * (*likelihoods)[i];
      candidate->model_shift -= std::log(scale);
      candidate->score += candidate->model_shift;
    }
    std::ranges::stable_sort(candidates_, std::greater(), &Candidate::score);
  }

  [[nodiscard]] double doubt() const {
    Scorecard card(weights_);
    score_doubt(*grounding_, card);
    return card.total();
  }

  /// Of each candidate, then of "none of these".
  [[nodiscard]] std::vector<double> shares() const {
    std::vector<double> scores;
    scores.reserve(candidates_.size() + 1);
    for (const auto& candidate : candidates_) scores.push_back(candidate.score);
    scores.push_back(doubt());
    return softmax(scores);
  }

  [[nodiscard]] std::vector<Outcome> outcomes() const {
    const auto shares = this->shares();
    std::vector<Outcome> found;
    std::map<std::string, std::size_t> places;
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
      const auto [place, is_new] = places.try_emplace(candidates_[i].outcome(), found.size());
      if (is_new) found.push_back({&candidates_[i]});
      // Finding nothing is no agreement.
      if (is_new || !candidates_[i].finds_nothing()) found[place->second].probability += shares[i];
    }

    std::ranges::stable_sort(found, std::greater(), &Outcome::probability);
    return found;
  }

  Planning conclude() {
    constexpr std::size_t most_readings = 3;
    const auto ranked = outcomes();
    auto& best = candidates_[static_cast<std::size_t>(ranked[0].best - candidates_.data())];
    if (!best.result && best.plan) word_text_steps(*grounding_, *best.plan, advisor_);
    Planning planning{.account = account()};
    const auto objection = find_objection(best, *grounding_);
    (objection.fatal ? planning.refusal : planning.reservation) = objection.text;
    if (renaming_)
      (renaming_->firm || !objection.text.empty() ? planning.note : planning.reservation) =
          renaming_->note;
    for (const auto& [candidate, probability] : ranked) {
      if (planning.readings.size() == most_readings) break;
      if (candidate != &best && (candidate->finds_nothing() || !candidate->result ||
                                 probability < ranked[0].probability / 20))
        continue;
      const auto& plan = candidate->plan;
      planning.readings.push_back(
          {.reading =
               plan ? plan_reading(*plan, *grounding_) : "Run the query that the model wrote",
           .sql = plan ? plan_sql(*plan, *grounding_, SqlStyle::exact) : candidate->sql,
           .result = candidate->result.value_or(Rows{}),
           // Plans often say yes or no together by chance, which is weaker support.
           .confidence = grounding_->question.asks == "whether" && candidate->result
                             ? probability * probability
                             : probability});
    }
    return planning;
  }

  [[nodiscard]] std::string account() const {
    std::string text;
    for (std::size_t word = 0; word < grounding_->uses.size(); ++word) {
      const auto& use = grounding_->uses[word];
      if (use.names_rows + use.filler + use.absent == 0) continue;
      text += fmt::format("\"{}\": rows {:.2f}, filler {:.2f}, absent {:.2f}",
                          grounding_->question.words[word].text, use.names_rows, use.filler,
                          use.absent);
      for (const auto& field : grounding_->profile.fields)
        if (const auto& mention = grounding_->mention(field);
            mention.guessed[word] && field.plain())
          text += fmt::format(", {} {:.2f}", field.label, mention.strength.at(word));
      for (const auto& condition : grounding_->conditions)
        if (condition.kind == "linked" && condition.words[word])
          text += fmt::format(", {} {:.2f}", condition.sql, condition.strength);
      text += '\n';
    }
    text += fmt::format("{:6.2f} none of these\n", doubt());
    for (std::size_t i = 0; i < std::min(candidates_.size(), most_judged); ++i)
      text += fmt::format("{:6.2f} (model {:+.2f}) {}\n", candidates_[i].score,
                          candidates_[i].model_shift, candidates_[i].sql);
    return text;
  }

  const PlanningContext& context_;
  const Weights& weights_ = fitted_weights();
  Advisor advisor_;
  std::optional<Renaming> renaming_;
  std::unique_ptr<Grounding> grounding_;
  std::vector<Candidate> candidates_;  ///< Best first.
};

}  // namespace

std::optional<Rows> try_guarded(const std::string& sql, std::size_t rows,
                                const PlanningContext& context) {
  try {
    return context.queries
        .run(fmt::format("FROM (\n{}\n) LIMIT {}", sql, rows), context.reader,
             {.evidence = false, .seconds = 5}, context.control)
        .result;
  } catch (const SqlError&) {
    return std::nullopt;
  }
}

SinglePlan plan_singly(const std::string& question, const PlanningContext& context) {
  Planner planner(question, context);
  auto planning = planner.run();
  return {std::move(planning), planner.may_compare()};
}

}  // namespace rowsight
