#include "eval/classes.h"

#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::string_view pass_reasons = "pass-reasons";

const TraceStep* last_call(const Attempt& attempt) {
  const TraceStep* last = nullptr;
  for (const auto& step : attempt.answer.trace)
    if (step.kind == "generate") last = &step;
  return last;
}

std::string instruction(const std::string& scheme) {
  return make_prompt("eval/" + replace_all(scheme, "-", "_")).messages.at(0).text;
}

}  // namespace

bool falls_under(const Attempt& attempt, const std::string& analysis) {
  if (analysis == pass_reasons) return traced(attempt, "walk", "passes") > 1;
  return (analysis == "rot-errors" || analysis == "rust-bench-errors") && !is_right(attempt);
}

std::string obvious_class(const Attempt& attempt, const std::string& scheme) {
  if (scheme == pass_reasons) return "";
  if (attempt.error.find("cut off") != std::string::npos) return "cut off";
  if (!attempt.error.empty()) return "failed";
  return last_call(attempt) == nullptr ? "no reasoning" : "";
}

Prompt class_prompt(const Attempt& attempt, const std::string& scheme) {
  const auto* last = last_call(attempt);
  const auto call = last != nullptr ? *last : TraceStep();
  const auto request = split(call.input, "### user\n").back();
  const auto& gold = attempt.item.gold;
  return make_prompt("eval/classify", {{"instruction", instruction(scheme)},
                                       {"request", split(request, "\n### assistant\n").front()},
                                       {"reply", call.output},
                                       {"question", attempt.item.question},
                                       {"gold", gold_text(gold)},
                                       {"answer", predicted_text(gold, attempt.answer)}});
}

std::string class_in(const std::string& reply, const std::string& scheme) {
  const auto plain = [](const std::string& text) {
    return replace_all(ascii_lower(text), "-", " ");
  };
  std::string first;
  auto earliest = std::string::npos;
  for (const auto& name : classes_of(scheme)) {
    const auto at = plain(reply).find(plain(name));
    if (at >= earliest) continue;
    earliest = at;
    first = name;
  }
  return first;
}

std::vector<std::string> classes_of(const std::string& scheme) {
  std::vector<std::string> names;
  for (const auto& line : split(instruction(scheme), "\n"))
    if (line.starts_with("- ")) names.push_back(line.substr(2, line.find(':') - 2));
  return names;
}

}  // namespace rowsight
