#include "rowsight/workspace.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <future>
#include <random>

#include "engine/model_turns.h"
#include "rowsight/cache.h"
#include "support/scripted_model.h"
#include "util/files.h"

namespace rowsight {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr auto count_zebras =
    "SELECT count(*) FROM animals WHERE ai_filter(body, 'Is it striped?')";

RowQuestion striped() { return {.question = "Is it striped?"}; }

/// Every second row is a zebra.
std::string animals(int rows) {
  std::string csv = "id,legs,body\n";
  for (int id = 1; id <= rows; ++id)
    csv += fmt::format("{0},{1},A {2} number {0}\n", id, id % 3, id % 2 == 0 ? "zebra" : "horse");
  return csv;
}

class Workspaces : public testing::Test {
 protected:
  Workspaces() {
    model->logprob = [](const std::string& prompt, const std::string& reply) {
      const bool yes = reply.find("Yes") != std::string::npos;
      return yes == (prompt.find("A zebra") != std::string::npos) ? -0.01 : -9.0;
    };
    upload("animals.csv", animals(10));
  }

  void upload(const std::string& name, const std::string& text) {
    space.upload(name, [&](const auto& take) { take(text); }, control);
  }

  Workspace::TurnPtr sql(const std::string& query, const AskOptions& options = {}) {
    Watcher own;
    return space.sql(query, options, own);
  }

  TempDir home;
  Control control;
  Watcher watcher;
  std::shared_ptr<ScriptedModel> model = std::make_shared<ScriptedModel>();
  Engine engine{{.cache_dir = home.path() / "cache", .data_dir = home.path() / "data"}, model};
  Workspace space{engine, {}, {.upload_bytes = 20'000, .questions = 2}, control};
};

TEST_F(Workspaces, AFailedUploadChangesNothing) {
  EXPECT_THROW(upload("../a.csv", animals(2)), UsageError);
  EXPECT_THROW(upload("large.csv", animals(2000)), TooLarge);
  EXPECT_THAT([&] { upload("empty.csv", ""); }, ThrowsMessage<Error>(HasSubstr("'empty.csv'")));
  ASSERT_EQ(space.contents().files.size(), 1);
  EXPECT_EQ(space.contents().tables.at(0).source, "animals.csv");
}

TEST_F(Workspaces, AnUploadReplacesItsNamesakeAndFreesItsRoom) {
  upload("animals.csv", animals(600));
  upload("animals.csv", animals(601));
  EXPECT_EQ(sql("SELECT count(*) FROM animals")->answer.text, "601");
  EXPECT_THROW(upload("more.csv", animals(600)), TooLarge);
  space.remove_file(space.contents().files.at(0).id, control);
  EXPECT_THROW(sql("SELECT 1"), UsageError);
  upload("more.csv", animals(600));
  EXPECT_THAT(space.contents().files.at(0).tables, ElementsAre("more"));
}

TEST_F(Workspaces, LoadOptionsHoldForLaterFilesUnlessTheyFail) {
  space.reload({.dates = "dmy"}, control);
  EXPECT_THROW(space.reload({.text_columns = {"wings"}}, control), UsageError);
  upload("days.csv", "day,n\n01/02/2026,1\n");
  EXPECT_EQ(sql("SELECT day FROM days")->answer.text, "2026-02-01");
  space.reload({.dates = "mdy"}, control);
  EXPECT_EQ(sql("SELECT day FROM days")->answer.text, "2026-01-02");
}

TEST_F(Workspaces, PagesAreThePartsOfOneList) {
  upload("animals.csv", animals(300));
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  const std::vector<std::pair<TableView, std::string>> views = {
      {{"animals"}, "FROM animals"},
      {{"animals", "", "legs", true}, "FROM animals ORDER BY legs DESC, id"},
      {{"animals", "ZEBRA", "legs"}, "FROM animals WHERE id % 2 = 0 ORDER BY legs, id"},
      {{"animals", "' OR true --"}, "FROM animals LIMIT 0"}};
  for (const auto& [view, query] : views) {
    const auto whole = sql(query)->answer.result;
    for (int trial = 0; trial < 5; ++trial) {
      const Window window{static_cast<int>(random() % 320), static_cast<int>(random() % 60)};
      const auto page = space.rows(view, window, control);
      EXPECT_EQ(page.total, whole.rows.size());
      ASSERT_EQ(page.rows.rows, page_of(whole, window).rows.rows) << query;
      for (std::size_t i = 0; i < page.places.size(); ++i)
        EXPECT_EQ(Value(page.places[i].source_row - 1), page.rows.rows[i][0]);
    }
  }
  EXPECT_THROW(space.rows({"animals"}, {.limit = 1001}, control), UsageError);
  EXPECT_THROW(space.rows({"animals", "", "leg"}, {}, control), UsageError);
  EXPECT_THROW(space.rows({"plants"}, {}, control), NotFound);
}

TEST_F(Workspaces, VerdictsAreShownAsTheyAreReadAndListedAfterwards) {
  int read = 0;
  watcher.on_verdict = [&](const Verdict& seen) { read += seen.origin == Verdict::Origin::read; };
  const auto turn = space.sql(count_zebras, {}, watcher);
  EXPECT_EQ(read, 10);
  const auto prompts = model->prompts.size();
  EXPECT_EQ(space.verdicts(*turn, "", {}, control).total, 10);
  const auto horse = space.verdicts(*turn, "NUMBER 7", {}, control).verdicts.at(0);
  EXPECT_EQ(horse.verdict.value, Value(false));
  EXPECT_EQ(horse.place.source_row, 8);
  EXPECT_EQ(space.evidence_verdicts(*turn, control).at(0).at(0).text, "A zebra number 2");
  EXPECT_EQ(turn->evidence_rows.at(0).rows.at(0).size(), 3);
  EXPECT_EQ(model->prompts.size(), prompts);
}

TEST_F(Workspaces, ACorrectionChangesTheAnswerAndOutlivesTheCache) {
  const auto turn = sql(count_zebras);
  EXPECT_EQ(turn->answer.text, "5");
  const auto made = space.corrections().set(striped(), "A horse number 7", true);
  const auto again = space.repeat(turn->id, watcher)->answer;
  EXPECT_EQ(again.text, "6");
  EXPECT_THAT(again.notices, Contains(HasSubstr("1 correction")));
  EXPECT_EQ(sql(count_zebras, {.corrections = false})->answer.text, "5");

  clear_cache(home.path() / "cache");
  const auto afresh = sql(count_zebras)->answer;
  EXPECT_EQ(afresh.text, "6");
  EXPECT_EQ(afresh.usage.rows_read, 9);
  EXPECT_TRUE(space.corrections().remove(made.id));
  EXPECT_EQ(sql(count_zebras)->answer.text, "5");
}

TEST_F(Workspaces, EveryKindOfReadingCanBeCorrected) {
  auto& corrections = space.corrections();
  const std::string text = "A horse number 1";
  corrections.set(striped(), text, true);
  corrections.set({"ai_classify", "", {"wild", "tame"}}, text, "tame");
  corrections.set({"ai_number", "How old?"}, text, 7.5);
  corrections.set({"ai_extract", "Whose?"}, text, "Ann's");
  corrections.set({"ai_extract", "Whose?"}, text, Value());
  const auto turn =
      sql("SELECT ai_score(body, 'Is it striped?'), ai_classify(body, ['wild', 'tame']), "
          "ai_number(body, 'How old?'), ai_extract(body, 'Whose?') FROM t WHERE id = 1");
  EXPECT_THAT(turn->answer.result.rows.at(0),
              ElementsAre(Value(1.0), Value("tame"), Value(7.5), Value()));
  EXPECT_TRUE(model->prompts.empty());
  EXPECT_THROW(corrections.set(striped(), text, "yes"), UsageError);
  EXPECT_THROW(corrections.set({"ai_classify", "", {"wild"}}, text, "tame"), UsageError);
}

TEST_F(Workspaces, AFileThatIsNotUnderstoodIsNeverOverwritten) {
  const auto file = home.path() / "data/corrections.json";
  make_private_dir(file.parent_path());
  for (const std::string text :
       {R"({"format": "rowsight-corrections", "version": 2, "records": []})", "{\"form"}) {
    write_file_atomically(file, text);
    EXPECT_THROW(space.corrections().set(striped(), "A horse", true), Error);
    EXPECT_THAT([&] { sql(count_zebras); }, ThrowsMessage<Error>(HasSubstr("corrections.json")));
    EXPECT_EQ(read_file(file), text);
  }
  EXPECT_EQ(sql("SELECT count(*) FROM t")->answer.text, "10");
}

TEST_F(Workspaces, CorrectionsMadeAtOnceAreAllKept) {
  const auto correct = [&](const std::string& name) {
    for (int i = 0; i < 4; ++i) space.corrections().set(striped(), name + std::to_string(i), true);
  };
  auto other = std::async(std::launch::async, correct, "horse");
  correct("mule");
  other.get();
  EXPECT_EQ(space.corrections().list().size(), 8);
}

TEST_F(Workspaces, ASavedQuestionRunsOnTheLatestFileLikeItsOwn) {
  const auto saved = space.save(
      *sql("WITH é AS (FROM numbered.\"animals\" a WHERE a._row > 1) SELECT count(*) FROM é JOIN "
           "animals ON animals.id = é.id WHERE é.body <> 'FROM animals'"));
  upload("animals in may.csv", animals(30));
  upload("towns.csv", "id,town,people\n1,Oslo,7\n");
  EXPECT_EQ(space.run_saved(saved.id, "", {}, watcher)->answer.text, "29");
  EXPECT_EQ(space.run_saved(saved.id, "animals", {}, watcher)->answer.text, "9");
  EXPECT_THAT([&] { fit_query(saved, {}); }, ThrowsMessage<Error>(HasSubstr("id, legs, body")));
  EXPECT_TRUE(space.saved_questions().remove(saved.id));
  EXPECT_THROW(space.run_saved(saved.id, "", {}, watcher), NotFound);
}

TEST_F(Workspaces, AnEditedQueryKeepsItsQuestionAndGetsAChartWhereOneHelps) {
  const auto asked = space.ask("How many rows are there?", "", {}, watcher);
  EXPECT_EQ(asked->chart, "");
  const auto edited =
      space.edit(asked->id, "SELECT body[:7] AS kind, count(*) AS n FROM t GROUP BY 1", watcher);
  EXPECT_EQ(edited->question, asked->question);
  EXPECT_THAT(edited->chart, HasSubstr("A zebra"));
  EXPECT_THAT(space.download(*edited, "csv"), HasSubstr("A zebra,5"));
  EXPECT_EQ(space.pick(asked->id, 0, watcher)->answer.text, "10");
  EXPECT_THROW(space.pick(asked->id, 9, watcher), UsageError);
}

TEST_F(Workspaces, TheTablesServeOthersWhileAQuestionReads) {
  sql("FROM t WHERE id < 4 AND ai_filter(body, 'Has it stripes?')");
  std::promise<void> reading;
  std::promise<void> go_on;
  std::once_flag once;
  model->fault = [&](const std::string& prompt) {
    if (prompt.find("number 5") == std::string::npos) return "";
    std::call_once(once, [&] {
      reading.set_value();
      go_on.get_future().wait();
    });
    return "";
  };
  auto slow = std::async(std::launch::async, [&] { return sql(count_zebras); });
  reading.get_future().wait();
  EXPECT_EQ(space.rows({"animals"}, {}, control).total, 10);
  EXPECT_EQ(sql("SELECT count(*) FROM t WHERE id < 4 AND ai_filter(body, 'Has it stripes?')")
                ->answer.text,
            "1");
  watcher.control.on_progress = [&](const Progress&) { EXPECT_THROW(sql("SELECT 1"), Busy); };
  EXPECT_EQ(space.sql("SELECT 2", {}, watcher)->answer.text, "2");
  go_on.set_value();
  EXPECT_EQ(slow.get()->answer.text, "5");
}

/// Who gets the model first, when a reader that has used it asks before a newcomer does.
std::string order_under(ModelTurns::Rules rules) {
  const Control control;
  ModelTurns turns(rules);
  std::string order;
  const auto use = [&](std::unique_ptr<ModelTurns::Seat> seat, char name) {
    for (int batch = 0; batch < (name == 'q' ? 2 : 1); ++batch) {
      const auto turn = seat->take(100, control);
      order += name;
    }
  };
  auto reader = std::make_unique<ModelTurns::Seat>(turns);
  {
    const auto turn = reader->take(100, control);
    std::this_thread::sleep_for(rules.long_use);
  }
  auto holder = std::make_unique<ModelTurns::Seat>(turns);
  auto held = holder->take(1, control);
  auto slow = std::async(std::launch::async, use, std::move(reader), 'L');
  while (turns.waiting() < 1) std::this_thread::yield();
  auto quick = std::async(std::launch::async, use, std::make_unique<ModelTurns::Seat>(turns), 'q');
  while (turns.waiting() < 2) std::this_thread::yield();
  held.reset();
  holder.reset();
  slow.get();
  quick.get();
  return order;
}

TEST(ModelTurns, AQuickQuestionOvertakesALongReadWithAllItsBatches) {
  EXPECT_EQ(order_under({.long_use = 200ms, .grace = 1h, .patience = 1h}), "qqL");
}

TEST(ModelTurns, WhoeverHasWaitedTooLongIsNext) {
  EXPECT_EQ(order_under({.long_use = 1ms, .grace = 0s, .patience = 0s}), "Lqq");
}

TEST(ModelTurns, WaitingCanBeCancelledAndServersTakeSmallBatchesAtOnce) {
  Control control;
  for (const bool overlap : {true, false}) {
    ModelTurns turns({.overlap = overlap});
    ModelTurns::Seat first(turns);
    ModelTurns::Seat second(turns);
    const auto held = first.take(100, control);
    auto other = std::async(std::launch::async, [&] { return second.take(1, control); });
    if (overlap) {
      EXPECT_EQ(other.get().use_count(), 1);
      continue;
    }
    while (turns.waiting() < 1) std::this_thread::yield();
    control.cancel();
    EXPECT_THROW(other.get(), Cancelled);
  }
}

}  // namespace
}  // namespace rowsight
