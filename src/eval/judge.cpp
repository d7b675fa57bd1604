// RUST-BENCH's model judge.
#include <chrono>

#include "eval/run_log.h"
#include "eval/scorers/unicode.h"
#include "model/model.h"
#include "rowsight/eval.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr int top_grade = 5;

std::optional<int> grade_in(const std::string& reply) {
  static const Pattern shape(R"((?is)\W*(?:grade\W*)?([0-5])(?!\.?\d).*)");
  const auto parts = shape.match(reply);
  return parts ? std::optional(std::stoi((*parts)[1])) : std::nullopt;
}

/// An answer with nothing to weigh, or that equals the gold one, needs no model.
std::optional<int> obvious_grade(const Attempt& attempt) {
  const auto& gold = attempt.item.gold;
  if (!attempt.error.empty()) return 0;
  if (overlap(gold, attempt.answer).exact == 1) return top_grade;
  if (!gold.answerable || predicted_text(gold, attempt.answer).empty()) return 0;
  return std::nullopt;
}

Judgement ask_judge(Model& model, const Attempt& attempt, Control& control) {
  constexpr std::size_t longest_answer = 4000;
  constexpr int reply_tokens = 8;
  constexpr double retry_temperature = 0.5;  // At 0 the second reply would repeat the first.
  const auto& gold = attempt.item.gold;
  const auto prompt = make_prompt(
      "eval/judge", {{"question", attempt.item.question},
                     {"gold", abbreviate(gold_text(gold), longest_answer)},
                     {"answer", abbreviate(predicted_text(gold, attempt.answer), longest_answer)}});
  Judgement judgement{.judge = model.name()};
  for (const double temperature : {0.0, retry_temperature}) {
    const GenerateRequest request{prompt, reply_tokens, temperature};
    const auto start = std::chrono::steady_clock::now();
    const auto reply = model.generate({&request, 1}, control).at(0);
    if (!reply.error.empty()) throw Error(reply.error);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    judgement.trace.push_back({"generate", to_text(prompt), reply.text, reply.tokens.prompt,
                               reply.tokens.generated, taken.count()});
    if (const auto grade = grade_in(reply.text)) {
      judgement.grade = *grade;
      break;
    }
  }
  return judgement;
}

}  // namespace

void judge(Engine& engine, const std::filesystem::path& log, Control& control) {
  RunLogWriter writer(log);
  auto& model = engine.model(control);
  Progress progress{.task = "Judging", .total = std::ssize(writer.earlier())};
  for (const auto& attempt : writer.earlier()) {
    if (!attempt.judgement || attempt.judgement->judge != model.name()) {
      const auto grade = obvious_grade(attempt);
      writer.add(attempt, grade ? Judgement{.judge = model.name(), .grade = *grade}
                                : ask_judge(model, attempt, control));
    }
    ++progress.done;
    control.report(progress);
  }
}

}  // namespace rowsight
