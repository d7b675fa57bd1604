// RUST-BENCH's model judge, which also sorts attempts into the papers' classes.
#include <chrono>

#include "eval/classes.h"
#include "eval/report/analyses.h"
#include "eval/scorers/unicode.h"
#include "model/model.h"
#include "rowsight/eval.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr int top_grade = 5;

/// One digit, or nothing.
std::string grade_in(const std::string& reply) {
  static const Pattern shape(R"((?is)\W*(?:grade\W*)?([0-5])(?!\.?\d).*)");
  const auto parts = shape.match(reply);
  return parts ? (*parts)[1] : "";
}

/// An answer with nothing to weigh, or that equals the gold one, needs no model.
std::optional<int> obvious_grade(const Attempt& attempt) {
  const auto& gold = attempt.item.gold;
  if (!attempt.error.empty()) return 0;
  if (overlap(gold, attempt.answer).exact == 1) return top_grade;
  if (!gold.answerable || predicted_text(gold, attempt.answer).empty()) return 0;
  return std::nullopt;
}

/// Asks about one attempt, and keeps the calls in `trace`.
struct Hearing {
  /// What `read` finds in the reply. If that is nothing, the model is asked once more.
  std::string ask(const Prompt& prompt,
                  const std::function<std::string(const std::string&)>& read) {
    constexpr double retry_temperature = 0.5;  // At 0 the second reply would repeat the first.
    for (const double temperature : {0.0, retry_temperature}) {
      const GenerateRequest request{prompt, reply_tokens, temperature};
      const auto start = std::chrono::steady_clock::now();
      const auto reply = model.generate({&request, 1}, control).at(0);
      if (!reply.error.empty()) throw Error(reply.error);
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
      trace.push_back({"generate", to_text(prompt), reply.text, reply.tokens.prompt,
                       reply.tokens.generated, taken.count()});
      if (auto found = read(reply.text); !found.empty()) return found;
    }
    return "";
  }

  int grade() {
    constexpr std::size_t longest_answer = 4000;
    if (const auto obvious = obvious_grade(attempt)) return *obvious;
    const auto& gold = attempt.item.gold;
    const auto prompt =
        make_prompt("eval/judge",
                    {{"question", attempt.item.question},
                     {"gold", abbreviate(gold_text(gold), longest_answer)},
                     {"answer", abbreviate(predicted_text(gold, attempt.answer), longest_answer)}});
    const auto digit = ask(prompt, grade_in);
    return digit.empty() ? 0 : std::stoi(digit);
  }

  std::string class_under(const std::string& scheme) {
    constexpr int template_tokens = 100;
    if (auto obvious = obvious_class(attempt, scheme); !obvious.empty()) return obvious;
    const auto prompt = class_prompt(attempt, scheme);
    if (model.count_tokens(to_text(prompt)) + template_tokens > model.context_tokens())
      return "too long for the judge";
    const auto name =
        ask(prompt, [&](const std::string& reply) { return class_in(reply, scheme); });
    return name.empty() ? "unclear" : name;
  }

  static constexpr int reply_tokens = 8;
  Model& model;
  const Attempt& attempt;
  std::vector<TraceStep>& trace;
  Control& control;
};

}  // namespace

void judge(Engine& engine, const std::filesystem::path& log, Control& control,
           const std::vector<std::string>& analyses) {
  check_analyses(analyses);
  RunLogWriter writer(log);
  auto wanted = analyses_of(writer.header());
  wanted.insert(wanted.end(), analyses.begin(), analyses.end());
  auto& model = engine.model(control);
  Progress progress{.task = "Judging", .total = std::ssize(writer.earlier())};
  for (const auto& attempt : writer.earlier()) {
    const bool graded = attempt.judgement && attempt.judgement->judge == model.name();
    auto judgement = graded ? *attempt.judgement : Judgement{.judge = model.name()};
    const auto known = judgement.classes.size();
    Hearing hearing{model, attempt, judgement.trace, control};
    if (!graded) judgement.grade = hearing.grade();
    for (const auto& analysis : wanted)
      if (falls_under(attempt, analysis) && !judgement.classes.contains(analysis))
        judgement.classes[analysis] = hearing.class_under(analysis);
    if (!graded || judgement.classes.size() > known) writer.add(attempt, judgement);
    ++progress.done;
    control.report(progress);
  }
}

}  // namespace rowsight
