#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>

#include "rowsight/engine.h"
#include "rowsight/output.h"
#include "support/scripted_model.h"
#include "util/files.h"

namespace rowsight {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::array<std::string_view, 10> animals = {"zebra", "horse", "otter", "heron", "moose",
                                                      "gecko", "koala", "bison", "lemur", "tapir"};
constexpr auto count_zebras = "SELECT count(*) FROM t WHERE ai_filter(body, 'Is it a zebra?')";

/// The animals that the text names, in order.
std::vector<std::size_t> animals_in(std::string_view text) {
  std::vector<std::size_t> found;
  for (std::size_t animal = 0; animal < animals.size(); ++animal)
    for (auto at = text.find(animals[animal]); at != text.npos;
         at = text.find(animals[animal], at + 1))
      found.push_back(animal);
  return found;
}

class AnimalEmbedder : public ScriptedModel {
 public:
  std::vector<std::vector<float>> embed(std::span<const std::string> texts, Control&) override {
    std::vector<std::vector<float>> vectors(texts.size(), std::vector<float>(animals.size()));
    for (std::size_t i = 0; i < texts.size(); ++i) vectors[i][animals_in(texts[i]).at(0)] = 1;
    embedded += texts.size();
    return vectors;
  }
  std::size_t embedded = 0;
};

class Shortcut : public testing::Test {
 protected:
  /// The model says yes when text and question name one animal twice, and takes it for the label.
  Shortcut() {
    model->logprob = [](const std::string& prompt, const std::string& reply) {
      const auto subject = std::string_view(prompt).substr(prompt.rfind("Text: "));
      if (const auto label = animals_in(reply); !label.empty())
        return label == animals_in(subject.substr(0, subject.find('\n'))) ? -0.01 : -9.0;
      const auto named = animals_in(subject);
      return (reply == " Yes") == (named.size() == 2 && named[0] == named[1]) ? -0.01 : -9.0;
    };
    for (const auto animal : animals) kinds.rows.push_back({std::string(animal)});
  }

  /// Adds so many texts, each in `copies` rows, about the first `variety` animals in turn.
  void add_sightings(int count, int variety, int copies = 1) {
    for (int id = 0; id < count * copies; ++id) {
      const auto animal = animals[id % count % variety];
      sightings.rows.push_back({std::to_string(id), fmt::format("{} no. {}", animal, id % count)});
    }
  }

  /// As a new process would run it.
  Answer sql(const std::string& query, const Shortcuts& shortcuts, const ReadLimits& limits = {}) {
    control.on_message = [this](const std::string& message) { messages.push_back(message); };
    Engine engine({.cache_dir = cache.path()}, model, embedder);
    return engine.sql(*engine.load({sightings, kinds}, {}, control), query,
                      {.evidence = false, .limits = limits, .shortcuts = shortcuts}, control);
  }

  Grid sightings{.name = "sightings", .header = {"id", "body"}};
  Grid kinds{.name = "kinds", .header = {"name"}};
  TempDir cache;
  Control control;
  std::vector<std::string> messages;
  std::shared_ptr<ScriptedModel> model = std::make_shared<ScriptedModel>();
  std::shared_ptr<AnimalEmbedder> embedder = std::make_shared<AnimalEmbedder>();
};

TEST_F(Shortcut, GuessesComeWithAnIntervalAndRepeatForFree) {
  add_sightings(1200, 2);
  const auto first = sql(count_zebras, {.approximate = true});
  EXPECT_EQ(first.status, Status::answered);
  EXPECT_EQ(first.text, "600");
  EXPECT_LT(first.usage.rows_read, 400);
  EXPECT_THAT(first.notices, ElementsAre(AllOf(HasSubstr("With 95% confidence, at least 97%"),
                                               HasSubstr("The count is between 564 and 636."))));
  const auto again = sql(count_zebras, {.approximate = true});
  EXPECT_EQ(again.notices, first.notices);
  EXPECT_EQ(again.usage.calls, 0);
  EXPECT_EQ(embedder->embedded, 1200);

  const auto exact = sql(count_zebras, {});
  EXPECT_EQ(exact.usage.rows_read, 1200 - first.usage.rows_read) << "no guess was cached";
  EXPECT_THAT(sql(count_zebras, {.approximate = true}).notices, IsEmpty());
}

TEST_F(Shortcut, TheGuaranteeIsAboutRowsNotDistinctTexts) {
  add_sightings(400, 2, 25);
  // Parquet stores each text once, in a dictionary.
  const auto file = cache.path() / "sightings.parquet";
  save_rows(sql("FROM t", {}).result, file);
  Engine engine({.cache_dir = cache.path()}, model, embedder);
  const auto answer = engine.sql(*engine.load({file.string()}, {}, control), count_zebras,
                                 {.evidence = false, .shortcuts = {.agreement = 0.9}}, control);
  EXPECT_THAT(answer.notices, ElementsAre(HasSubstr("The count is between 4000 and 6000.")));
}

TEST_F(Shortcut, LabelsAreGuessedButScoresAndSmallJobsAreRead) {
  add_sightings(600, 3);
  EXPECT_EQ(sql(count_zebras, {.approximate = true}).usage.rows_read, 600);
  EXPECT_EQ(
      sql("SELECT max(ai_score(body, 'An otter?')) FROM t", {.agreement = 0.9}).usage.rows_read,
      600);
  EXPECT_EQ(embedder->embedded, 0);
  const auto answer =
      sql("SELECT count(*) FROM t WHERE starts_with(body, ai_classify(body, ['zebra', 'horse', "
          "'otter']))",
          {.agreement = 0.9});
  EXPECT_EQ(answer.text, "600");
  EXPECT_LT(answer.usage.rows_read, 300);
}

TEST_F(Shortcut, ALimitStopsGuessingWithBounds) {
  add_sightings(1200, 2);
  for (const int rows : {0, 150}) {
    const auto answer = sql(count_zebras, {.approximate = true}, {.rows = rows});
    EXPECT_EQ(answer.status, Status::unsure);
    EXPECT_EQ(answer.usage.rows_read, rows);
    EXPECT_THAT(answer.notices, Contains(HasSubstr("The count is between")));
  }
  EXPECT_EQ(sql(count_zebras, {.approximate = true}).text, "600");
}

TEST_F(Shortcut, ValuesOutOfRangeAreRefused) {
  add_sightings(2, 2);
  EXPECT_THROW(sql(count_zebras, {.agreement = 97}), UsageError);
  EXPECT_THROW(sql(count_zebras, {.confidence = 1}), UsageError);
  EXPECT_THROW(sql(count_zebras, {.candidates = 0}), UsageError);
}

TEST_F(Shortcut, CandidatesPruneAJoinInEachOfItsForms) {
  add_sightings(20, 10);
  for (const auto* join :
       {"t JOIN kinds k ON ai_filter(t.body, 'Is it a ' || k.name || '?')",
        "t, kinds WHERE ai_filter(body || ' and ' || name, 'Are they alike?')",
        "t WHERE EXISTS (FROM kinds WHERE ai_filter(format('{}/{}', body, name), 'Alike?'))"}) {
    const auto answer = sql(fmt::format("SELECT count(*) FROM {}", join), {.candidates = 2});
    EXPECT_EQ(answer.text, "20") << join;
    EXPECT_EQ(answer.usage.rows_read, 40) << join;
    EXPECT_THAT(answer.notices, ElementsAre(HasSubstr("pruned: 160 of 200 pairs"))) << join;
  }
  EXPECT_THAT(sql(count_zebras, {.candidates = 2}).notices, ElementsAre(HasSubstr("no effect")));
}

TEST_F(Shortcut, CandidatesAreForTheTableThatIsMentionedFirst) {
  add_sightings(50, 10);
  const auto answer = sql("SELECT count(*) FROM kinds, t WHERE ai_filter(name || body, 'Alike?')",
                          {.candidates = 2});
  EXPECT_EQ(answer.text, "20") << "each kind has five matches, of which two are tried";
  EXPECT_EQ(answer.usage.rows_read, 20);
}

TEST_F(Shortcut, ALargeJoinIsReadInFullAfterAdvice) {
  add_sightings(50, 10);
  const auto answer =
      sql("SELECT count(*) FROM t, kinds WHERE ai_filter(body || name, 'Alike?')", {});
  EXPECT_EQ(answer.usage.rows_read, 500);
  EXPECT_THAT(answer.notices, IsEmpty());
  EXPECT_THAT(messages, ElementsAre(HasSubstr("500 pairs (50 by 10 rows)")));
}

TEST_F(Shortcut, AJoinOnALabelReadsEachRowOnce) {
  add_sightings(50, 10);
  const auto answer =
      sql("SELECT count(*) FROM t JOIN kinds k ON k.name = ai_classify(t.body, (SELECT list(name) "
          "FROM kinds)) WHERE starts_with(body, name)",
          {});
  EXPECT_EQ(answer.text, "50");
  EXPECT_EQ(answer.usage.rows_read, 50);
}

}  // namespace
}  // namespace rowsight
