#include "eval/report/figures.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "util/text.h"

namespace rowsight {
namespace {

std::string model_of(const NamedLog& named) {
  const auto& settings = named.log.header.settings;
  return settings.contains("model") ? settings.at("model") : "";
}

/// Whether two logs hold the same question for the same method and model.
bool overlapping(const std::vector<NamedLog>& logs) {
  std::set<std::string> seen;
  for (const auto& named : logs)
    for (const auto& attempt : named.log.attempts)
      if (!seen.insert(model_of(named) + attempt.key()).second) return true;
  return false;
}

template <typename Element>
Element& find_or_add(std::vector<Element>& list, std::string Element::* key, std::string name) {
  if (const auto found = std::ranges::find(list, name, key); found != list.end()) return *found;
  list.emplace_back().*key = std::move(name);
  return list.back();
}

template <typename Measure>
std::vector<double> each(const Results& attempts, Measure measure) {
  std::vector<double> values;
  values.reserve(attempts.size());
  for (const auto& scored : attempts)
    values.push_back(static_cast<double>(measure(*scored.attempt)));
  return values;
}

Observation observe(const Attempt& attempt, double value) {
  return {value, join(attempt.item.tables, "\n")};
}

bool ended_as(const Attempt& attempt, Status status) {
  return attempt.error.empty() && attempt.answer.status == status;
}

/// Each gold answer as a reply, commonest first.
std::vector<std::pair<std::string, Answer>> common_replies(
    const std::map<std::string, const Gold*>& golds) {
  constexpr std::size_t most_tried = 20;
  std::map<std::string, std::pair<int, Answer>> counted;
  for (const auto& [id, gold] : golds) {
    if (!gold->answerable || gold->rows.empty()) continue;
    Answer reply{.result = {.columns = {{"answer"}}, .rows = gold->rows}};
    if (gold->scorer == "spellings") reply.result.rows.resize(1);
    reply.text = scored_text(gold->rows[0].at(0));
    auto& entry = counted[predicted_text(*gold, reply)];
    entry = {entry.first + 1, reply};
  }
  std::vector<std::pair<std::string, Answer>> replies;
  replies.reserve(counted.size());
  for (const auto& [text, entry] : counted) replies.emplace_back(text, entry.second);
  std::ranges::stable_sort(replies, std::greater(),
                           [&](const auto& reply) { return counted[reply.first].first; });
  replies.resize(std::min(replies.size(), most_tried));
  return replies;
}

}  // namespace

std::vector<Comparison> compare(const std::vector<NamedLog>& logs) {
  const bool by_log = overlapping(logs);
  const bool by_model =
      std::ranges::any_of(logs, [&](auto& named) { return model_of(named) != model_of(logs[0]); });
  std::vector<Comparison> comparisons;
  for (const auto& named : logs) {
    const auto origin = by_log ? named.name : by_model ? model_of(named) : "";
    for (const auto& attempt : named.log.attempts) {
      const auto name =
          origin.empty() ? attempt.method : fmt::format("{} ({})", attempt.method, origin);
      auto& comparison = find_or_add(comparisons, &Comparison::dataset, attempt.dataset);
      find_or_add(comparison.systems, &System::name, name)
          .attempts.push_back({&attempt, score(attempt)});
    }
  }
  return comparisons;
}

Estimate accuracy(const Results& attempts) {
  std::vector<Observation> scores;
  scores.reserve(attempts.size());
  for (const auto& [attempt, score] : attempts) scores.push_back(observe(*attempt, score));
  return estimate_share(scores);
}

Honesty honesty(const Results& attempts) {
  std::vector<double> right;
  std::vector<double> answered;
  std::vector<double> refused;
  std::vector<double> unsure;
  int errors = 0;
  for (const auto& [attempt, score] : attempts) {
    if (!attempt->error.empty()) ++errors;
    if (ended_as(*attempt, Status::answered)) right.push_back(score);
    if (attempt->item.gold.answerable) {
      answered.push_back(ended_as(*attempt, Status::answered) ? 1 : 0);
    } else {
      refused.push_back(ended_as(*attempt, Status::unanswerable) ? 1 : 0);
      unsure.push_back(ended_as(*attempt, Status::unsure) ? 1 : 0);
    }
  }
  return {.precision = mean(right),
          .coverage = mean(answered),
          .declined = mean(refused) + mean(unsure),
          .declined_as_unanswerable = mean(refused),
          .declined_as_unsure = mean(unsure),
          .unanswerable = static_cast<int>(refused.size()),
          .errors = errors};
}

Cost cost(const Results& attempts) {
  const auto spent = [&](auto Usage::* member) {
    return each(attempts, [&](const Attempt& attempt) { return attempt.answer.usage.*member; });
  };
  return {.median_seconds = median(spent(&Usage::seconds)),
          .seconds = mean(spent(&Usage::seconds)),
          .calls = mean(spent(&Usage::calls)),
          .rows_read = mean(spent(&Usage::rows_read)),
          .prompt_tokens = mean(spent(&Usage::prompt_tokens)),
          .generated_tokens = mean(spent(&Usage::generated_tokens))};
}

TextScores text_scores(const Results& attempts) {
  constexpr int passing_grade = 4;
  const auto passes = [](const Attempt& attempt) {
    if (!attempt.judgement) return std::nan("");
    return attempt.judgement->grade >= passing_grade ? 1.0 : 0.0;
  };
  TextScores scores{.judge_passes = mean(each(attempts, passes))};
  const auto count = static_cast<double>(attempts.size());
  for (const auto& [attempt, score] : attempts) {
    if (!attempt->error.empty()) continue;
    const auto one = overlap(attempt->item.gold, attempt->answer);
    scores.overlap.exact += one.exact / count;
    scores.overlap.bleu += one.bleu / count;
    scores.overlap.rouge_l += one.rouge_l / count;
  }
  return scores;
}

PairedDifference paired_difference(const Results& first, const Results& second) {
  std::map<std::string_view, ScoredAttempt> theirs;
  for (const auto& scored : second) theirs[scored.attempt->item.id] = scored;
  PairedDifference paired;
  std::vector<Observation> differences;
  for (const auto& [attempt, score] : first) {
    const auto other = theirs.find(attempt->item.id);
    if (other == theirs.end()) continue;
    differences.push_back(observe(*attempt, score - other->second.score));
    ++paired.shared;
    if (is_right(*attempt) != is_right(*other->second.attempt))
      ++(is_right(*attempt) ? paired.only_first : paired.only_second);
  }
  paired.difference = estimate_difference(differences);
  return paired;
}

std::vector<CurvePoint> precision_coverage(const Results& attempts) {
  std::map<double, std::vector<double>, std::greater<>> guesses;
  for (const auto& [attempt, score] : attempts)
    if (attempt->error.empty() && attempt->answer.status != Status::unanswerable)
      guesses[attempt->answer.confidence].push_back(attempt->item.gold.answerable ? score : 0);
  std::vector<CurvePoint> curve;
  std::vector<double> kept;
  for (const auto& [confidence, scores] : guesses) {
    kept.insert(kept.end(), scores.begin(), scores.end());
    curve.push_back(
        {static_cast<double>(kept.size()) / static_cast<double>(attempts.size()), mean(kept)});
  }
  return curve;
}

ConstantGuess constant_guess(const Comparison& comparison) {
  std::map<std::string, const Gold*> golds;
  for (const auto& system : comparison.systems)
    for (const auto& scored : system.attempts)
      golds[scored.attempt->item.id] = &scored.attempt->item.gold;
  auto replies = common_replies(golds);
  replies.emplace_back("(declines)", Answer{.status = Status::unanswerable});
  ConstantGuess best{.reply = replies[0].first};
  for (const auto& [text, reply] : replies) {
    double total = 0;
    for (const auto& [id, gold] : golds) total += score(*gold, reply);
    const double share = total / static_cast<double>(golds.size());
    if (share > best.accuracy) best = {text, share};
  }
  return best;
}

}  // namespace rowsight
