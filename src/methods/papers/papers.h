// The methods of the papers, as docs/methods.md describes them. Each is in the file of its name,
// but for the three in prompting.cpp.
#pragma once

#include "methods/papers/parts/job.h"

namespace rowsight::papers {

Answer rot(Job& job);
Answer cfms(Job& job);

Answer zero_shot(Job& job);
Answer few_shot(Job& job);
Answer cot(Job& job);

Answer pot(Job& job);
Answer binder(Job& job);
Answer dater(Job& job);
Answer chain_of_table(Job& job);
Answer tabsqlify(Job& job);
Answer normtab(Job& job);
Answer protrix(Job& job);
Answer tablemaster(Job& job);
Answer blendsql(Job& job);

/// RoT's demonstrations, which CoT shares: the sections of each file in `prompts/methods/rot/`.
std::vector<PromptValues> rot_examples(const Job& job, std::size_t usual_count);
/// Puts a demonstration before the prompt's last message.
void add_demonstration(Prompt& prompt, const PromptValues& example, const std::string& reasoning);
/// The table as RoT and CoT show it.
Grid printed_table(const Job& job);

}  // namespace rowsight::papers
