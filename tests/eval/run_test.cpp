#include <fmt/format.h>

#include "eval/fixtures.h"
#include "eval/run_log.h"
#include "rowsight/eval.h"
#include "support/scripted_model.h"

namespace rowsight {
namespace {

using testing::HasSubstr;

std::string last_question(const std::string& prompt) {
  const auto start = prompt.rfind("Question: ");
  if (start == std::string::npos) return "";
  return prompt.substr(start + 10, prompt.find('\n', start) - start - 10);
}

/// Each question is the rest of the SQL that the model will write for it.
class Runs : public InFolder {
 protected:
  Runs() {
    put("a.csv", "ship,seats\nTern,180\nSkua,420\n");
    put("b.csv", "ship,seats\nMarlin,7\n");
    add("a.csv", "sum(seats) FROM t", "600");
    add("b.csv", "sum(seats) FROM t", "8");
    add("a.csv", "count(*) FROM t", "2");
    add("b.csv", "absent FROM t", "1");
    model->reply = [](const std::string& prompt) { return " " + last_question(prompt) + ";"; };
    control.on_message = [this](const std::string& line) { said += line + "\n"; };
  }

  void add(const std::string& table, const std::string& question, const std::string& expected) {
    lines += fmt::format(R"({{"table": "{}", "question": "{}", "expect": [[{}]]}})"
                         "\n",
                         table, question, expected);
    put("q.jsonl", lines);
  }

  RunLog run() { return read_run_log(evaluate(engine, options, control)); }

  static std::string outcomes(const RunLog& log) {
    std::map<std::string, std::string> sorted;
    for (const auto& attempt : log.attempts) sorted[attempt.item.id] = outcome(attempt);
    std::string text;
    for (const auto& [id, verdict] : sorted) text += verdict + " ";
    return text;
  }

  std::string lines;
  std::string said;
  std::shared_ptr<ScriptedModel> model = std::make_shared<ScriptedModel>();
  Engine engine{{.cache_dir = at("cache")}, model};
  EvalOptions options{.datasets = {at("q.jsonl")}, .methods = {"text-to-sql"}, .log = at("log")};
};

TEST_F(Runs, LogEveryPromptAndGoTableByTable) {
  const auto log = run();
  EXPECT_EQ(outcomes(log), "right wrong right error ");
  EXPECT_EQ(log.attempts[1].item.id, "3");
  EXPECT_EQ(log.header.settings.at("model"), "scripted");
  EXPECT_EQ(log.header.planned, 4);
  for (const auto& attempt : log.attempts) {
    EXPECT_THAT(attempt.answer.trace.at(0).input, HasSubstr(attempt.item.question));
    EXPECT_EQ(attempt.answer.usage.calls, 1);
    EXPECT_GT(attempt.table_tokens, 0);
  }
  EXPECT_THAT(model->prompts[0], HasSubstr("-- Skua | 420"));
  EXPECT_THAT(log.attempts[3].error, HasSubstr("absent"));
  EXPECT_THAT(said,
              AllOf(HasSubstr("[3/4] q 2 text-to-sql: wrong"), HasSubstr("66.7% of 3 right")));
}

TEST_F(Runs, GiveTheSameResultsInParallel) {
  options.parallel = 3;
  EXPECT_EQ(outcomes(run()), "right wrong right error ");
}

TEST_F(Runs, ResumeFromALogCutAnywhere) {
  run();
  const auto whole = read_file(at("log"));
  for (const auto cut : {std::size_t{0}, std::size_t{9}, whole.find('\n'), whole.find('\n') + 1,
                         whole.size() / 2, whole.size() - 1, whole.size()}) {
    const auto finished = whole.substr(0, whole.substr(0, cut).rfind('\n') + 1);
    put("log", whole.substr(0, cut));
    EXPECT_EQ(outcomes(run()), "right wrong right error ");
    EXPECT_TRUE(read_file(at("log")).starts_with(finished));
    EXPECT_EQ(std::ranges::count(read_file(at("log")), '\n'), 5);
  }
  model->prompts.clear();
  run();
  EXPECT_TRUE(model->prompts.empty());
}

TEST_F(Runs, NeverMixSettingsOrOverwriteAnotherFile) {
  run();
  const auto before = read_file(at("log"));
  add("a.csv", "1", "1");
  EXPECT_THAT([&] { run(); }, Refuses("questions digest"));
  options.selection.sample = 2;
  EXPECT_THAT([&] { run(); }, Refuses("selection 'all', and this one has '--sample 2 --seed 0'"));
  EXPECT_EQ(read_file(at("log")), before);

  for (const std::string content : {"my notes", "{\"mine\": 1}\nmore"}) {
    put("log", content);
    EXPECT_THAT([&] { run(); }, Refuses("name a file that `rowsight eval` wrote"));
    EXPECT_EQ(read_file(at("log")), content);
  }
}

TEST_F(Runs, TakeTurnsAtALog) {
  run();
  const RunLogWriter other(at("log"));
  EXPECT_THAT([&] { run(); }, Refuses("Another run is writing"));
}

TEST_F(Runs, StopWhenTheModelDoesAndBlameNoQuestion) {
  model->fault = [&](auto&) { return model->prompts.size() > 1 ? "The server is down." : ""; };
  EXPECT_THAT([&] { run(); }, Refuses("server is down"));
  EXPECT_EQ(outcomes(read_run_log(at("log"))), "right ");
  model->fault = [](auto&) { return ""; };
  EXPECT_EQ(outcomes(run()), "right wrong right error ");
}

TEST_F(Runs, CheckTheRequestBeforeAskingAnything) {
  options.selection.exclude = {"c.csv"};
  EXPECT_THAT([&] { run(); }, Refuses("fits 'c.csv'"));
  options.selection = {.skip = 4};
  EXPECT_THAT([&] { run(); }, Refuses("no question to ask"));
  options.methods = {"guess"};
  EXPECT_THAT([&] { run(); }, Refuses("no method 'guess'"));
  EXPECT_FALSE(std::filesystem::exists(at("log")));
}

TEST_F(Runs, TextToSqlTakesAFencedQueryAndCannotWrite) {
  model->reply = [](auto&) { return "Here:\n```sql\nSELECT count(*) FROM t;\n```"; };
  EXPECT_EQ(outcomes(run()), "wrong wrong right right ");
  options.log = at("second");
  model->reply = [](auto&) { return " 1; DROP TABLE a"; };
  EXPECT_EQ(outcomes(run()), "error error error error ");
}

TEST_F(Runs, TheJudgeGradesOnlyWhatIsInDoubtAndRetriesOnce) {
  add("a.csv", "max(seats) FROM t", "421");
  run();
  model->prompts.clear();
  model->reply = [&](const std::string& prompt) {
    return last_question(prompt).starts_with("max") ? " 4." : "I think 5";
  };
  judge(engine, at("log"), control);
  judge(engine, at("log"), control);
  EXPECT_EQ(model->prompts.size(), 3);
  EXPECT_THAT(model->prompts[0], HasSubstr("Reference: 421\nAnswer: 420"));
  std::string grades;
  for (const auto& attempt : read_run_log(at("log")).attempts)
    grades += std::to_string(attempt.judgement.value().grade);
  EXPECT_EQ(grades, "55400");
  EXPECT_THAT(make_report({at("log")}).json, HasSubstr(R"("judge_passes":0.6)"));
}

}  // namespace
}  // namespace rowsight
