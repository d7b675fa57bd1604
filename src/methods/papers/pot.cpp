// Program-of-Thought, with SQL in place of Python.
#include "methods/papers/papers.h"
#include "methods/papers/parts/answers.h"

namespace rowsight::papers {

Answer pot(Job& job) {
  constexpr double seconds = 15;
  const auto prompt = job.prompt("pot", {{"table", job.schema(job.table, job.table)}});
  const auto blocks = sql_blocks(job.finished(job.ask({.prompt = prompt, .tokens = 1024})));
  if (blocks.empty()) throw StepFailed("The model's reply holds no program; read it with --trace.");
  job.notice("This is SQL PoT: the original writes Python.");
  const auto& program = blocks.back().code;
  return query_answer(job, program, job.run(job.table, program, seconds));
}

}  // namespace rowsight::papers
