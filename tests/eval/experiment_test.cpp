#include "eval/experiment.h"

#include "eval/fixtures.h"
#include "eval/json.h"
#include "eval/run_log.h"
#include "rowsight/eval.h"
#include "support/scripted_model.h"
#include "util/text.h"

namespace rowsight {
namespace {

bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

void holds(const std::string& text, const std::string& part) {
  if (!has(text, part)) ADD_FAILURE() << text.substr(0, 4000) << "\nlacks\n" << part;
}

/// Four questions on one table, whose answers are 1, 2, 1 and 2.
class Experiments : public InFolder {
 protected:
  Experiments() { put("t.csv", "ship,seats\nTern,180\nSkua,420\nAuk,60\n"); }

  std::string dataset(const std::string& name) {
    std::string lines;
    for (const auto* rest : {"Easy?\", \"answers\": [1]}\n", "Hard?\", \"answers\": [2]}\n",
                             "Simple?\", \"answers\": [1]}\n", "Tricky?\", \"answers\": [2]}\n"})
      lines += std::string(R"({"table": "t.csv", "question": ")") + rest;
    return name + "=" + put(name + ".jsonl", lines).string();
  }

  void define(const std::string& runs, const std::string& analyses = "") {
    options.experiment = put("e.json", R"({"title": "Trial", "datasets": {"a": null}, "runs": [)" +
                                           runs + R"(], "analyses": [)" + analyses + "]}");
    options.datasets = {dataset("a")};
  }

  /// Each contest as METHODS:QUESTIONS.
  std::string contests(bool thinking = false) {
    std::string text;
    try {
      for (const auto& contest : load_experiment(options, thinking, control).contests)
        text +=
            join(contest.methods, "+") + ":" + std::to_string(contest.dataset.items.size()) + " ";
    } catch (const UsageError& error) {
      return error.what();
    }
    return text;
  }

  std::string report(const std::vector<std::string>& analyses = {}) {
    return make_report({evaluate(engine, options, control)}, analyses).markdown;
  }

  std::shared_ptr<ScriptedModel> model = std::make_shared<ScriptedModel>();
  Engine engine{{.cache_dir = at("cache")}, model};
  EvalOptions options{.log = at("log")};
};

TEST_F(Experiments, EveryFileLoadsAndIsInTheManual) {
  const auto manual = read_file(source_dir / "docs/experiments.md");
  for (const auto& file : std::filesystem::directory_iterator(source_dir / "experiments")) {
    options = {.experiment = file};
    const auto content = read_json(file);
    for (const auto& [name, place] : content.at("datasets").items())
      options.datasets.push_back(dataset(name));
    for (const bool thinking : {false, true})
      for (const auto& analysis : load_experiment(options, thinking, control).analyses)
        holds(manual, "`" + analysis + "`");
    holds(manual, "`" + file.path().stem().string() + "`");
  }
}

TEST_F(Experiments, TheUserScalesSamplesAndAddsMethods) {
  define(R"({"datasets": ["a"], "methods": ["rot"], "thinking_methods": ["rot:shots=0"]},
            {"datasets": ["a"], "methods": ["cot", "pot"], "sample": 2})");
  EXPECT_EQ(contests(), "rot:4 cot+pot:2 ");
  EXPECT_EQ(contests(true), "rot:shots=0:4 cot+pot:2 ");
  options.scale = 0.5;
  options.methods = {"auto"};
  EXPECT_EQ(contests(), "rot:2 cot+pot:1 auto:2 ");
  options.scale = 0.01;
  EXPECT_EQ(contests(), "rot:1 cot+pot:1 auto:1 ");
  options.scale.reset();
  options.selection.sample = 3;
  EXPECT_EQ(contests(), "rot:3 cot+pot:3 auto:3 ");
  options.methods = {"rot"};
  holds(contests(), "rot would run twice");
}

TEST_F(Experiments, MistakesAreNamed) {
  define(R"({"datasets": ["a"], "methods": ["rot"], "samples": 2})");
  holds(contests(), "no field 'samples'; did you mean 'sample'");
  define(R"({"datasets": ["b"], "methods": ["rot"]})");
  holds(contests(), "A run names 'b'");
  define(R"({"datasets": ["a"]})");
  holds(contests(), "is not an experiment");
  define(R"({"datasets": ["a"], "methods": ["rot"]})", R"("mood")");
  holds(contests(), "no analysis 'mood'; choose from accuracy");
  define(R"({"datasets": ["a"], "methods": ["rot"]})");
  options.datasets = {"wikitq"};
  holds(contests(), "NAME=PATH, where NAME is one of a");
  options.datasets.clear();
  holds(contests(), "add a=PATH");
}

TEST_F(Experiments, RotsAnalysesCountAsByHand) {
  define(R"({"datasets": ["a"], "methods": ["rot", "cot"]})",
         R"("accuracy", "passes", "skipped", "reasoning-length", "cells", "rot-errors")");
  model->reply = [](const std::string& prompt) -> std::string {
    if (!has(prompt, "Pass 1")) return "Answer: 2";
    return has(prompt, "Hard?") ? "Row 1\nRow 2\nRow 3\nRow 1\nAnswer: 1" : "Row 1\nAnswer: 1";
  };
  const auto text = report();
  holds(text, "# Trial");
  holds(text, "| rot | 50.0% of 4 (15.0 to 85.0) |");
  holds(text, "| Method | 1 | 2 |\n|---|---:|---:|\n| rot | 3 (75.0%) | 1 (25.0%) |\n\n");
  holds(text, "| rot | 66.7% of 3 | 0.0% of 1 |");
  holds(text, "| rot | 4 | 1.2 | 3.0 | 1.5 | 75.0% |");
  holds(text, "| rot | 2 | 4.0 | 2 | 6.5 |");
  holds(text, "| Method | under 50 |");
  holds(text, "| Method | not judged |");

  model->prompts.clear();
  model->reply = [](const std::string& prompt) {
    if (has(prompt, "Grade:")) return "1";
    if (has(prompt, "second pass")) return " Multi hop";
    return has(prompt, "Row 1") ? " over-reflection, not locating" : "no idea";
  };
  judge(engine, at("log"), control);
  holds(model->prompts.at(1), "| Skua | 420 |");
  const auto asked = model->prompts.size();
  judge(engine, at("log"), control, {"pass-reasons"});
  EXPECT_EQ(model->prompts.size(), asked + 1);
  const auto judged = report({"pass-reasons"});
  holds(judged,
        "| Method | over-reflection | unclear |\n|---|---:|---:|\n| rot | 2 (100.0%) | 0 (0.0%) |");
  holds(judged, "where rot is right\n\n| Method | unclear |\n|---|---:|\n| cot | 2 (100.0%) |");
  holds(judged, "| Method | multi-hop |\n|---|---:|\n| rot | 1 (100.0%) |");
}

TEST_F(Experiments, CfmsAnalysesCountCachedCallsAndGroupEveryMethodByItsChain) {
  define(R"({"datasets": ["a"], "methods": ["cfms"]},
            {"datasets": ["a"], "methods": ["dater:samples=3"], "sample": 3})",
         R"("calls", "chain-length", "shared-questions", "judge")");
  model->reply = [](const std::string& prompt) {
    if (!prompt.ends_with("Next:")) return "1";
    return has(prompt, "Hard?\nDone: none") || has(prompt, "Tricky?\nDone: none") ? "sort_by(seats)"
                                                                                  : "stop";
  };
  const auto text = report();
  holds(text, "| cfms | 5.5 | 6 | 5.5 | 6 | 3.0 | 1.5 | 0.0 |");
  holds(text, "| dater:samples=3 | 4.0 | 4 | 12.0 | 12 | - | - | - |");
  holds(text, "| Method | 0 | 1 |\n|---|---:|---:|\n| cfms | 100.0% of 2 | 0.0% of 2 |\n| dater");
  holds(text, "Seconds |\n|---|---:|---:|---:|---:|---:|---:|---:|---:|\n| cfms | 3 |");
  holds(text, "grades 4 or 5.\n\nThe logs hold nothing for this.");
}

TEST_F(Experiments, TheRawLayoutKeepsEveryRowAndCellAsPrinted) {
  put("h/data/dev_samples.jsonl",
      R"({"id": "q", "table_id": "7", "question": "?", "answer": [4]})");
  put("h/data/tables/raw/7.json",
      R"({"title": "catch", "top_header_rows_num": 3, "left_header_columns_num": 1, "texts": [
        ["port", "tonnes", "tonnes"], ["", "total", "cod"], ["wick", "1,200", "2"],
        ["looe", "5", "6"], ["oban", "7", "8"]], "merged_regions": [],
        "top_root": {"children": []}, "left_root": {"children": []}})");
  options = {.datasets = {at("h")},
             .methods = {"rot:table=hierarchical"},
             .raw_layout = true,
             .log = at("log")};
  EXPECT_EQ(read_run_log(evaluate(engine, options, control)).attempts.at(0).table_rows, 4);
  holds(model->prompts.at(0), "|---|\n|  | total | cod |\n| wick | 1,200 | 2 |");
}

}  // namespace
}  // namespace rowsight
