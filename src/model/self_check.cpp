#include "model/self_check.h"

#include <algorithm>
#include <array>

#include "util/text.h"

namespace rowsight {
namespace {

struct VerdictCase {
  const char* question;
  const char* yes;
  const char* no;
};

constexpr auto verdict_cases = std::to_array<VerdictCase>(
    {{"Is the guest pleased?", "A wonderful stay, we loved it.", "Dirty room and rude staff."},
     {"Is this about food?", "The soup needed more salt.", "The train left at noon."},
     {"Is something broken?", "The screen is cracked.", "Everything works perfectly."},
     {"Is this about sport?", "She scored in the second half.", "The invoice is attached."}});

struct PlanCase {
  const char* question;
  const char* needs;  ///< Part of any right query, in lower case and without spaces or quotes.
};

constexpr auto plan_cases =
    std::to_array<PlanCase>({{"What is the average price?", "avg(price)"},
                             {"How many books were printed after 1990?", "year>1990"},
                             {"Who wrote Emma?", "title=emma"}});

int right_verdicts(Model& model, Control& control) {
  std::vector<ScoreRequest> requests;
  for (const auto& [question, yes, no] : verdict_cases)
    for (const auto* text : {yes, no})
      requests.push_back(
          {make_prompt("check/verdict", {{"question", question}, {"text", text}}), {"Yes", "No"}});
  int right = 0;
  bool truth = true;
  for (const auto& scores : model.score(requests, control)) {
    if (scores.error.empty() && (scores.logprobs[0] > scores.logprobs[1]) == truth) ++right;
    truth = !truth;
  }
  return right;
}

int right_plans(Model& model, Control& control) {
  std::vector<GenerateRequest> requests;
  requests.reserve(plan_cases.size());
  for (const auto& plan : plan_cases)
    requests.push_back({.prompt = make_prompt("check/plan", {{"question", plan.question}}),
                        .max_tokens = 32,
                        .stop = {";"}});
  const auto replies = model.generate(requests, control);
  int right = 0;
  for (std::size_t i = 0; i < replies.size(); ++i) {
    auto query = ascii_lower(replies[i].text);
    std::erase_if(query, [](char c) { return c == ' ' || c == '"' || c == '\'' || c == '`'; });
    if (query.find(plan_cases[i].needs) != std::string::npos) ++right;
  }
  return right;
}

}  // namespace

ModelCheck self_check(Model& model, Control& control) {
  control.say("Checking " + model.name() + " on a few verdicts and plans.");
  ModelCheck check{.model = model.name(),
                   .verdicts = {right_verdicts(model, control), 2 * verdict_cases.size()},
                   .plans = {right_plans(model, control), plan_cases.size()}};
  check.passed = check.verdicts.right >= check.verdicts.asked - 2 &&
                 check.plans.right >= check.plans.asked - 1;
  return check;
}

}  // namespace rowsight
