#include <fmt/format.h>

#include "authoring/answer_spans.h"
#include "authoring/facts.h"
#include "authoring/paraphrase.h"
#include "authoring/records.h"
#include "eval/fixtures.h"
#include "eval/json.h"
#include "eval/score.h"
#include "support/scripted_model.h"
#include "util/text.h"

namespace rowsight::authoring {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr std::array ports = {"Vik",  "Hov",  "Sund",  "Nes", "Old Quay",
                              "Eide", "Holm", "O'Dal", "Bru"};
constexpr std::array mates = {"Ada Berg", "Ola Lund", "Eva Moe", "Per Vold", "Liv Aas", "Jon Dahl"};
constexpr std::array troubles = {"drizzle", "headwind", "seaweed", "static", "gravel", "thunder"};

std::string crossings(int count) {
  Dice dice(1);
  std::string csv = "ticket,day,port,vessel,cars,seats,fuel,log\n";
  for (int i = 0; i < count; ++i) {
    csv += fmt::format(
        "T{},2024-{:02}-{:02},{},Tern {},{},{},{},On this trip {} counted {} crates on the lower "
        "deck. The only trouble was {} today.\n",
        5000 + i, 1 + dice.below(12), 1 + dice.below(28),
        i % 40 == 0 ? fmt::format("Skerry {}", i + 7000) : dice.one_of(ports), "ABC"[dice.below(3)],
        100 + dice.below(100), 300 + dice.below(600), 3000 + dice.below(5000), dice.one_of(mates),
        2 + dice.below(90), dice.one_of(troubles));
  }
  return csv;
}

/// Asks about the crates, and rewords a little.
std::string author(const std::string& prompt) {
  const auto turn = split(split(prompt, "### user\n").back(), "\n### assistant").front();
  const auto words = split(turn, " ");
  if (turn.starts_with("File:")) return "crossing, crossings";
  if (prompt.find("Reword") != std::string::npos) return replace_all(turn, "highest", "largest");
  if (prompt.ends_with("Answer: \"")) return words[6];
  if (prompt.find("short statement") != std::string::npos)
    return fmt::format("{} {} counted {} crates.", words[4], words[5], words.back());
  return fmt::format("{} crates did {} {} count?", prompt.ends_with("How many") ? "" : "How many",
                     words[3], words[4]);
}

class Generate : public InFolder {
 protected:
  Generate() { model->reply = author; }

  std::vector<json> lines(const std::string& name = "questions.jsonl") const {
    std::vector<json> all;
    read_json_lines(options.out / name,
                    [&](const json& line, std::size_t) { all.push_back(line); });
    return all;
  }

  std::shared_ptr<ScriptedModel> model = std::make_shared<ScriptedModel>();
  Engine engine{{.cache_dir = at("cache"), .data_dir = at("data")}, model};
  GenerateOptions options{.records = put("crossings.csv", crossings(400)),
                          .out = at("out"),
                          .questions = 20,
                          .seed = 3};
};

TEST_F(Generate, AnswersAreTheirQueriesResultsAndQuotesAreInTheirCells) {
  options.questions = 40;
  generate(engine, options, control);
  std::map<std::string, int> kinds;
  std::set<std::string> ids;
  for (const auto& line : lines()) {
    ++kinds[line["kind"]];
    ids.insert(text_from(line["id"]));
    const Sample sample(engine, options.out, line["table"], control);
    EXPECT_EQ(line["expect"].empty(), !line["answerable"]);
    EXPECT_EQ(line.contains("sql"), line["kind"] == "symbolic");
    if (line.contains("sql")) {
      EXPECT_EQ(score({.scorer = "rows", .rows = rows_from(line["expect"])},
                      sample.table.rows(line["sql"])),
                1)
          << line;
    }
    EXPECT_EQ(line.contains("model"), !line["model_labelled"].empty());
    for (const auto& evidence : line["evidence"]) {
      if (!evidence.contains("quote")) continue;
      const auto cell =
          sample.table.rows(fmt::format("SELECT {} FROM numbered.t WHERE _row = {}",
                                        text_from(evidence["column"]), evidence["row"].dump()));
      EXPECT_THAT(to_text(cell.rows.at(0)[0]), HasSubstr(text_from(evidence["quote"])));
    }
  }
  EXPECT_EQ(ids.size(), 40);
  EXPECT_EQ(kinds,
            (std::map<std::string, int>{
                {"symbolic", 20}, {"single-row", 10}, {"multi-row", 6}, {"unanswerable", 4}}));
}

TEST_F(Generate, AStoppedRunResumesToTheSameFileWithoutAskingTwice) {
  generate(engine, options, control);
  const auto whole = read_file(options.out / "questions.jsonl");
  const auto calls = std::exchange(model->prompts, {}).size();
  options.out = at("stopped");
  model->fault = [&](auto&) { return model->prompts.size() == calls / 2 ? "It broke." : ""; };
  EXPECT_THAT([&] { generate(engine, options, control); }, Refuses("It broke."));
  generate(engine, options, control);
  EXPECT_EQ(read_file(options.out / "questions.jsonl"), whole);
  EXPECT_LE(model->prompts.size(), calls + 1);
}

TEST_F(Generate, NothingOfTheUsersIsReplaced) {
  generate(engine, options, control);
  put("out/questions.jsonl", "edited");
  EXPECT_THAT(generate(engine, options, control).text, HasSubstr("Reasoning types"));
  EXPECT_EQ(read_file(at("out/questions.jsonl")), "edited");
  options.seed = 4;
  EXPECT_THAT([&] { generate(engine, options, control); }, Refuses("with other seed"));
  options.out = put("mine/notes.txt", "").parent_path();
  EXPECT_THAT([&] { generate(engine, options, control); }, Refuses("holds other things"));
}

TEST_F(Generate, AModelThatWritesNonsenseLeavesQuestionsFromTemplates) {
  model->reply = [](auto&) { return "DROP TABLE t"; };
  generate(engine, options, control);
  EXPECT_EQ(lines().size(), 20);
  for (const auto& line : lines()) EXPECT_TRUE(line["model_labelled"].empty());
}

TEST_F(Generate, VariantsKeepTheAnswers) {
  options.questions = 5;
  options.variants = true;
  generate(engine, options, control);
  int facts = 0;
  for (const auto& line : lines("variants.jsonl")) {
    const Sample sample(engine, options.out, line["table"], control);
    const auto variant = text_from(line["labels"]["table variant"]);
    EXPECT_EQ(sample.data.columns.size() == 1, variant == "unstructured");
    EXPECT_EQ(sample.mentions("lower deck"), variant != "structured");
    if (!line.contains("fact")) continue;
    EXPECT_TRUE(sample.mentions(text_from(line["fact"]["answer"])));
    ++facts;
  }
  EXPECT_EQ(facts, 2 * 3);
}

TEST_F(Generate, TablesHaveThePapersSizesAndShareTheirAttribute) {
  options.group_by = {"vessel"};
  const Records records(engine, options, control);
  std::map<int, int> sizes;
  for (std::size_t number = 0; number < 10; ++number) {
    const auto sample = records.draw(number);
    const auto rows = sample.data.rows.size();
    ++sizes[rows < 30 || rows > 100 ? 0 : rows < 40 ? 30 : rows < 60 ? 40 : 60];
    EXPECT_EQ(sample.table.rows("SELECT DISTINCT vessel FROM t").rows.size(), 1);
  }
  EXPECT_EQ(sizes, (std::map<int, int>{{30, 5}, {40, 4}, {60, 1}}));
  options.group_by = {"vesel"};
  EXPECT_THAT([&] { Records(engine, options, control); }, Refuses("did you mean 'vessel'"));
}

TEST_F(Generate, EveryTemplateGivesAQuestionThatItsOwnWordsPass) {
  const Records records(engine, options, control);
  std::vector<Sample> samples;
  samples.reserve(8);
  for (std::size_t number = 0; number < 8; ++number) samples.push_back(records.draw(number));
  Dice dice(1);
  EXPECT_GE(std::ranges::count_if(templates(), &Template::answerable), 75);
  for (const auto& pattern : templates()) {
    for (const auto& type : pattern.types) EXPECT_THAT(reasoning_types, testing::Contains(type));
    std::optional<Draft> draft;
    for (int tries = 0; tries < 80 && (!draft || !draft->fault.empty()); ++tries)
      draft = fill(pattern, dice.one_of(samples), {}, dice);
    ASSERT_EQ(draft ? draft->fault : "unfit", "") << pattern.sql;
    EXPECT_EQ(paraphrase_fault(*draft, draft->question.text), "");
  }
}

TEST_F(Generate, ATieIsNoQuestion) {
  put("out/a.csv", "port,cars\nVik,9\nHov,9\nNes,2\n");
  Sample sample(engine, options.out, "a.csv", control);
  sample.uses[Use::name] = {0};
  sample.uses[Use::amount] = {1};
  Dice dice(1);
  const auto fault = [&](const std::string& order) {
    return fill({.sql = "SELECT {name} FROM t ORDER BY {amount} " + order + " LIMIT 1"}, sample, {},
                dice)
        ->fault;
  };
  EXPECT_EQ(fault("DESC"), "tie");
  EXPECT_EQ(fault("ASC"), "");
}

TEST(Paraphrase, MayRenameAndMoveAClauseButNotChangeTheMeaning) {
  const Draft draft{
      .question = {.text = "Among the trips whose port is New York, what is the average fuel of "
                           "those with cars above 120?"},
      .terms = {
          {{"New York"}, true}, {{"120"}, true}, {{"port"}, false, true}, {{"fuel"}}, {{"cars"}}}};
  for (const auto& [text, fault] : std::map<std::string, std::string>{
           {"What was the mean fuel with cars over 120 on trips from NYC?", ""},
           {"What was the mean fuel with cars over 120 on trips?", "changes a value"},
           {"What was the mean fuel with cars over 120 on trips from Newark?", "changes a value"},
           {"What was the mean fuel with cars over 12 on trips from NYC?", "changes a value"},
           {"What was the mean fuel with cars over -120 on trips from NYC?", "changes a value"},
           {"What was the mean fuel with cars under 120 on trips from NYC?", "changes a direction"},
           {"What was the mean fuel with cars at least 120 on trips from NYC?",
            "changes a direction"},
           {"What was the mean fuel with cars over 120 on trips not from NYC?",
            "changes a direction"},
           {"What was the mean fuel over 120 on trips from NYC?", "loses a condition"},
           {"What was the mean jet fuel with cars over 120 on trips from NYC?", "adds words"},
           {"What was the mean cars with fuel over 120 on trips from NYC?", "changes the order"},
           {"What was the mean fuel with cars over 120 on rainy winter trips from NYC?",
            "adds words"}})
    EXPECT_EQ(paraphrase_fault(draft, text), fault) << text;
}

TEST(AnswerSpans, AreNumbersAndNamesOrElsePhrases) {
  using testing::ElementsAre;
  const auto spans = [](std::string_view sentence) {
    std::vector<std::string> found;
    for (const auto& span : answer_spans(sentence))
      found.push_back(fmt::format("{}: {}", span.opening, span.text));
    return found;
  };
  EXPECT_THAT(spans("Later, the Bank of Vik (BV) lent Ada Berg 14 boats, 3-2 in all."),
              ElementsAre("How many: 14", ": Bank of Vik", ": Ada Berg"));
  EXPECT_THAT(spans("Bats are counted with small acoustic sensors, at night."),
              ElementsAre("What kind of sensors: small acoustic sensors"));
}

TEST(Facts, MustBeClearAndAnsweredByTheirPassage) {
  const std::string text = "At Vik, Ada Berg counted 14 crates.";
  for (const auto& [question, answer, fault] : std::vector<std::array<std::string, 3>>{
           {"How many crates did Ada Berg count?", "14 crates", ""},
           {"How many crates did she count?", "14", "vague"},
           {"How many crates did Ola Lund count?", "14", "invents a name or number"},

           {"How many crates did Ada Berg count?", "At Vik", "answer of the wrong kind"},
           {"How many crates and boats did Ada Berg count?", "14", "malformed"},
           {"Did Ada Berg count crates?", "14", "answered by yes or no"},
           {"Who is Ada Berg at Vik?", "Ada Berg", "gives its answer away"}}) {
    const Fact fact{.quote = text, .passage = text, .question = question, .answer = answer};
    EXPECT_EQ(fact_fault(fact, text), fault) << question;
  }
}

}  // namespace
}  // namespace rowsight::authoring
