// ProTrix: plan, query and reason in one reply, then reason again from the queries' real results.
#include "methods/papers/papers.h"
#include "methods/papers/parts/answers.h"
#include "methods/papers/parts/sql_text.h"

namespace rowsight::papers {

Answer protrix(Job& job) {
  const auto run = [&](const Grid& table, const std::string& query) {
    return job.try_run(table, repair_names(query, table.header));
  };
  Call call{.prompt = job.prompt("protrix", {{"table", job.show(markdown_text, job.table)}}),
            .tokens = 1024};
  const auto first = job.ask(call);
  const auto blocks = sql_blocks(first.text);
  if (blocks.empty()) return final_answer(job, first, "Reasoned without a query");

  auto start = first.text.substr(0, blocks[0].begin);
  for (const auto& block : blocks) {
    auto result = run(job.table, block.code);
    if (!result) result = run(transposed(job.table), block.code);
    if (!result) return final_answer(job, first, "Reasoned from imagined results: a query failed");
    start +=
        concat("```sql\n", block.code, "\n```\nResult:\n", markdown_text(grid_of(*result)), "\n");
  }
  call.prompt.reply_start = start + "Reasoning:";
  auto second = job.ask(call);
  second.text.erase(0, start.size());
  const auto queries = mapped(blocks, [](const CodeBlock& block) { return block.code; });
  return final_answer(job, second,
                      "Reasoned over the table and the result of " + join(queries, " "));
}

}  // namespace rowsight::papers
