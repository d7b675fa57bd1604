// The baselines that make one call with the whole table.
#include "methods/papers/papers.h"
#include "methods/papers/parts/answers.h"

namespace rowsight::papers {
namespace {

auto rendering(const Job& job) {
  return job.settings.choice("format") == "pipe" ? pipe_text : markdown_text;
}

}  // namespace

Answer zero_shot(Job& job) { return direct_answer(job, "zero_shot", rendering(job)); }

Answer few_shot(Job& job) { return direct_answer(job, "few_shot", pipe_text); }

Answer cot(Job& job) {
  const bool is_long = job.settings.choice("length") == "long";
  const auto words = prompt_parts("rot/instructions");
  auto instruction = words.at("steps");
  if (job.settings.choice("table") == "hierarchical") instruction += " " + words.at("hierarchical");
  auto prompt = job.prompt("reasoning", {{"instruction", instruction},
                                         {"table", job.show(rendering(job), printed_table(job))}});
  for (auto& example : rot_examples(job, is_long ? 0 : 1)) {
    if (rendering(job) == pipe_text)
      example["table"] = pipe_text(*markdown_table(example["table"]));
    add_demonstration(prompt, example, example.at("steps"));
  }
  const auto reply = job.ask({.prompt = prompt,
                              .temperature = job.settings.number("temperature", 0),
                              .tokens = is_long ? 4096U : 1024U});
  return final_answer(job, reply, "Reasoned in steps over the whole table");
}

}  // namespace rowsight::papers
