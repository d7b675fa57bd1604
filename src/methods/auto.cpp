#include "methods/auto.h"

#include <fmt/format.h>

#include <algorithm>

#include "methods/open/open.h"
#include "planner/planner.h"

namespace rowsight {
namespace {

/// Below this confidence the answer is marked unsure.
constexpr double firm = 0.6;

Answer decline(Answer answer, std::string why) {
  answer.status = Status::unanswerable;
  answer.text = std::move(why);
  answer.result = {};
  answer.evidence.clear();
  answer.confidence = 0;
  return answer;
}

bool holds_nothing(const Rows& result) {
  return std::ranges::all_of(result.rows,
                             [](const auto& row) { return std::ranges::all_of(row, is_null); });
}

/// How far the readings bear the result out. Close calls count against the rows that it rests on,
/// since two of them matter in a count of three, and not in a count of three hundred.
double certainty_of(const QueryResult& outcome) {
  constexpr double close = 0.6;
  const auto& certainties = outcome.certainties;
  if (certainties.size() < 2) return mean_certainty(certainties);
  const auto calls = static_cast<double>(
      std::ranges::count_if(certainties, [](double chance) { return chance < close; }));
  const auto rows = static_cast<double>(
      std::max({outcome.evidence.size(), certainties.size() / 10, std::size_t{1}}));
  return mean_certainty(certainties) * rows / (rows + calls);
}

/// People seldom ask which rows pass a test that all of them pass.
bool every_row_passed(const std::string& sql, const QueryResult& outcome) {
  constexpr std::size_t many = 8;
  return sql.find("ai_filter(") != std::string::npos && outcome.certainties.size() >= many &&
         outcome.evidence.size() == outcome.certainties.size();
}

}  // namespace

Answer auto_method(MethodContext& context, const std::string& question) {
  if (auto open = answer_open_question(context, question)) return std::move(*open);
  auto planning =
      plan_question(question, {context.profile, *context.catalog.database, context.queries,
                               context.reader, context.model, context.control});
  if (context.trace != nullptr) context.trace->push_back({"plan", question, planning.account});
  if (!planning.refusal.empty()) return decline({}, planning.refusal);

  const auto& best = planning.readings.front();
  auto outcome = context.queries.run(best.sql, context.reader, {}, context.control);
  const double certainty = certainty_of(outcome);
  if (planning.reservation.empty() && every_row_passed(best.sql, outcome))
    planning.reservation = "Every row passed the test, which the model may have taken too widely.";
  auto answer = answer_from(best.sql, std::move(outcome));
  answer.reading = best.reading;
  answer.confidence = best.confidence * certainty;
  if (answer.status == Status::answered && holds_nothing(answer.result))
    return decline(std::move(answer), "The text of the rows does not say.");
  if (!planning.note.empty()) answer.notices.push_back(planning.note);
  if (!planning.reservation.empty()) {
    answer.notices.push_back(planning.reservation);
    answer.confidence = std::min(answer.confidence, firm) / 2;
  }
  if (answer.confidence < firm) {
    answer.status = Status::unsure;
    answer.alternatives.assign(planning.readings.begin() + 1, planning.readings.end());
  }
  return answer;
}

}  // namespace rowsight
