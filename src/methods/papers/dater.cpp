// Dater: shrink the table, have SQL settle the question's counts, then answer by vote.
#include "methods/papers/papers.h"
#include "methods/papers/parts/answers.h"
#include "methods/papers/parts/sql_text.h"
#include "methods/papers/parts/voting.h"

namespace rowsight::papers {
namespace {

constexpr std::size_t samples = 20;
constexpr std::string_view blank = "___";

Grid sub_table(Job& job, const Grid& table) {
  const auto columns = job.show(columnwise_text, first_rows(table, 3));
  const auto narrow = voted_columns(
      job, {job.prompt("select_column", {{"table", columns}}), Form::line, 0.5, samples}, table,
      job.is_claim ? 2 : 4);
  const auto rows = job.show(pipe_text, job.at_most(100, table));
  auto small = voted_rows(
      job, {job.prompt("select_row", {{"table", rows}}), Form::line, 0.5, samples}, narrow, 2);
  job.trace("table", "the chosen rows and columns", pipe_text(small));
  return small;
}

struct SubQuestion {
  std::string question;
  std::string statement;  ///< With a blank for the count.
};

std::size_t counts_asked(std::string_view text) {
  return split(ascii_lower(text), "how many").size() - 1;
}

std::vector<SubQuestion> sub_questions(Job& job, const Grid& table) {
  const auto prompt =
      job.prompt("dater/split", {{"table", job.show(pipe_text, random_rows(table, 3))}});
  const auto replies =
      job.sample({.prompt = prompt, .temperature = 0.4, .samples = samples, .tokens = 200});
  if (replies.empty() || counts_asked(join(replies, "\n")) < replies.size()) return {};
  const auto ballots =
      mapped(replies, [](auto& reply) { return Ballot{std::string(trim(reply))}; });
  std::vector<SubQuestion> parts;
  for (const auto& line : split(ballots[ranked(ballots)[0]].choice, "\n")) {
    if (trim(line).empty()) continue;
    const auto sides = mapped(split(line, "=>"), bare);
    if (sides.size() != 2 || counts_asked(line) != 1 || !mentions(sides[1], blank)) return {};
    parts.push_back({sides[0], sides[1]});
  }
  return parts;
}

/// The statements whose blanks SQL could fill, from the full table.
Texts filled_statements(Job& job, const Grid& table, const std::vector<SubQuestion>& parts) {
  const auto questions = join(mapped(parts, [](auto& part) { return part.question; }), "\n");
  const auto prompt =
      job.prompt("dater/count",
                 {{"table", job.schema(table, random_rows(table, 5))}, {"questions", questions}});
  std::vector<std::vector<Ballot>> ballots(parts.size());
  std::map<std::string, std::string> counts;  // By query; empty for a failure.
  for (const auto& reply : job.sample({.prompt = prompt, .temperature = 0.4, .samples = 10})) {
    const auto blocks = sql_blocks(reply);
    const auto queries = sql_statements(blocks.empty() ? reply : blocks[0].code);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const auto query = i < queries.size() ? repair(queries[i], table) : "";
      if (!query.empty() && !counts.contains(query)) {
        const auto result = job.try_run(table, query);
        counts[query] = result && !result->rows.empty() ? cell_text(result->rows[0][0]) : "";
      }
      ballots[i].push_back({counts[query], counts[query] == "0" ? 1 : 3});
    }
  }
  Texts statements;
  Texts results;
  for (std::size_t i = 0; i < parts.size() && !ballots[i].empty(); ++i) {
    const auto& count = ballots[i][ranked(ballots[i])[0]].choice;
    if (count.empty()) continue;
    results.push_back(count);
    statements.push_back(replace_all(parts[i].statement, blank, count));
  }
  if (results == Texts(results.size(), "0") || results == Texts(results.size(), "1")) return {};
  return statements;
}

}  // namespace

Answer dater(Job& job) {
  const auto table = sql_form(job.table);
  const auto small = sub_table(job, table);
  const auto parts = sub_questions(job, table);
  const auto facts = parts.empty() ? Texts() : filled_statements(job, table, parts);
  const auto shown = concat(job.show(pipe_text, small),
                            facts.empty() ? "" : "\nCounted in the full table: ", join(facts, " "));

  std::vector<Answer> answers;
  std::vector<Ballot> ballots;
  for (const auto& reply :
       job.sample({job.prompt("few_shot", {{"table", shown}}), Form::line, 0.7, samples})) {
    const auto answer = marked_answer(job, reply);
    if (!answer) continue;
    answers.push_back(*answer);
    // The extra weight of "true" breaks a tie, and can never outweigh a vote.
    ballots.push_back(
        {ascii_lower(answer->text), job.is_claim && answer->text == "Yes" ? 101 : 100});
  }
  if (answers.empty()) throw StepFailed("No sample marks an answer; read them with --trace.");
  auto answer = answers[ranked(ballots)[0]];
  answer.reading = concat("Voted on a sub-table of ", small.rows.size(), " rows and ",
                          small.header.size(), " columns");
  return answer;
}

}  // namespace rowsight::papers
