// CFMS's call sequence, budget, roles and failure rules.
#include "methods/papers_fixture.h"
#include "model/roles.h"
#include "util/files.h"

namespace rowsight::papers {
namespace {

const std::string chart = R"( "bar", "title": "Seats", "query": "SELECT Ship, Seats FROM t"})";
const std::string coarse = chart + "~KNOWN~SUMMED~SEEN~";

TEST_F(Papers, CfmsRunsAllFiveOperationsAndCachesItsCoarseStage) {
  const TempDir folder;
  cache = folder.path();
  same(ask("cfms",
           coarse + "add_column(Half = Seats ** 1 / 2)~add_column(Flag = [a | b | a | c | b])~"
                    "group_by(home port)~sort_by(Half, descending)~select_row(1-2)~"
                    "select_column(Ship, Half, Flag)~stop~Selkie",
           "Which is largest?"),
       "Selkie");
  for (std::size_t call = 0; call < 4; ++call) lacks(prompt(call), "Which is largest?");
  holds(request(3), "A bar chart titled \"Seats\" plots:\ncolumns: Ship | Seats\nrow 1: Marlin");
  holds(request(7), "Rows for each Home port:\nOban: 3\nLeith: 1\nWick: 1");
  holds(last_request(), "Chart: SEEN\nBackground: KNOWN\nStatistics: SUMMED\n");
  holds(last_request(), "row 1: Selkie (UK) | 325 | a\nrow 2: Marlin (UK) | 210 | a\n");
  holds(traced("table"), "row 5: Puffin (IE) | Oban | 90 | - | 45 | c");
  holds(notices(), "not from a picture");

  same(ask("cfms", "stop~1", "Another?"), "1");
  holds(request(0), "Chart: SEEN");
  load({numbers(2)});
  same(ask("cfms", "nonsense~KNOWN~SUMMED~stop~1"), "1");
  holds(notices(), "no visual part");
}

TEST_F(Papers, CfmsSpendsAtMostFifteenCalls) {
  same(ask("cfms", coarse + "dance~select_row(9)~add_column(x = nothing)~add_column(y = [1 | 2])~" +
                       repeated("sort_by(Ship)", 6) + "~1"),
       "1");
  same(traced("count"), "calls=15 samples=15");
  same(traced("chain"), "operations=6 refused=4 coarse=4 fine=10");
  holds(request(6), "Done: dance was refused (that is no operation); select_row(9) was refused");
  holds(request(8), pipe_text(ferries()));
  holds(last_request(), "row 2: Puffin");
  same(ask("cfms:steps=1", coarse + "sort_by(Ship)~1"), "1");
}

TEST_F(Papers, CfmsAblations) {
  same(ask("cfms:without=coarse", repeated("group_by(Note)", 10) + "~1"), "1");
  same(ask("cfms:without=fine", coarse + "1"), "1");
  for (const auto* call : {"add_column(x = 1)", "select_row(1)", "select_column(Ship)",
                           "group_by(Note)", "sort_by(Ship)"}) {
    const auto name = split(call, "(")[0];
    same(ask("cfms:without=" + name, concat(coarse, call, "~stop~1")), "1");
    lacks(prompt(4), name);
    holds(prompt(4), "Next: stop");
    same(traced("refused"), "that is no operation");
  }
  same(ask("cfms:without=chart", "KNOWN~SUMMED~stop~1"), "1");
  same(ask("cfms:without=summary", chart + "~KNOWN~SEEN~stop~1"), "1");
  same(ask("cfms:without=knowledge,statistics=sql", chart + "~SEEN~stop~1"), "1");
  holds(last_request(), "Seats has maximum 650, minimum 90, mean 328.");
}

/// Each player has one reply.
struct Cast : Roles {
  std::shared_ptr<Model> player(const std::string& role, Control& /*control*/) override {
    return players.contains(role) ? players[role] : nullptr;
  }

  std::shared_ptr<Model> viewer(std::string shown, Control& /*control*/) override {
    picture = std::move(shown);
    if (!players.contains("vision")) throw Error("It is down.");
    return players["vision"];
  }

  void add(const std::string& role, const std::string& reply) {
    players[role] = std::make_shared<ScriptedModel>();
    players[role]->reply = [reply](const std::string& /*prompt*/) { return reply; };
  }

  std::map<std::string, std::shared_ptr<ScriptedModel>> players;
  std::string picture;
};

TEST_F(Papers, CfmsShowsItsChartToTheVisionModelOnce) {
  const TempDir folder;
  cache = folder.path();
  Cast cast;
  roles = &cast;
  const auto outcome = ask("cfms", chart + "~KNOWN~SUMMED");
  if (mentions(outcome, "no font")) GTEST_SKIP() << outcome;
  holds(outcome, "The vision role failed. It is down. --method cfms:look=data");
  cast.add("vision", "TALL BARS");
  same(ask("cfms", "stop~1"), "1");
  same(cast.picture.substr(1, 3), "PNG");
  holds(last_request(), "Chart: TALL BARS\n");
  lacks(cast.players["vision"]->prompts.at(0), "Marlin");
  lacks(notices(), "not from a picture");
  same(traced("count"), "calls=3 samples=3");
  same(ask("cfms", "stop~1"), "1");
  same(traced("count"), "calls=2 samples=2");
  same(traced("chain"), "operations=0 refused=0 coarse=4 fine=1");
  same(cast.players["vision"]->prompts.size(), 1);
  same(ask("cfms:look=data", "SEEN~stop~1"), "1");
}

TEST_F(Papers, CfmsGivesEachRoleToItsModel) {
  Cast cast;
  roles = &cast;
  cast.add("knowledge", "KNOWN");
  cast.add("planner", "stop");
  same(ask("cfms:look=data", chart + "~SUMMED~SEEN~1"), "1");
  holds(last_request(), "Chart: SEEN\nBackground: KNOWN\nStatistics: SUMMED\n");
  cast.add("chart", "nonsense");
  cast.add("summary", "SUMMED");
  cast.add("answer", "7");
  same(ask("cfms", ""), "7");
  for (const auto* role : {"chart", "summary", "answer"})
    same(cast.players[role]->prompts.size(), 1);
  same(traced("count"), "calls=5 samples=5");
}

}  // namespace
}  // namespace rowsight::papers
