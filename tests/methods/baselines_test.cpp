// The call sequence, budget and failure rules of each of the papers' baselines.
#include "methods/papers_fixture.h"
#include "util/files.h"

namespace rowsight::papers {
namespace {

TEST_F(Papers, PromptingBaselinesMakeOneCall) {
  for (const auto& [method, count] : std::map<std::string, std::size_t>{{"zero-shot", 0},
                                                                        {"few-shot", 4},
                                                                        {"few-shot:shots=1", 1},
                                                                        {"cot", 1},
                                                                        {"cot:length=long", 0}}) {
    same(ask(method, "Answer: Oban"), "Oban");
    same(calls(), "1@0");
    same(shots(0), count);
    holds(request(0), "Skua (NO) | Leith");
    lacks(prompt(0), "Row 1");
  }
  ask("cot:format=pipe,temperature=0.1", "Answer: 1");
  same(calls(), "1@0.1");
  lacks(prompt(0), "|---");
}

TEST_F(Papers, PotRunsTheLastBlockWithoutRetry) {
  same(ask("pot", "```sql\nSELECT 1\n```\nRather:\n```sql\nSELECT max(Seats) FROM t;\n```"), "650");
  holds(request(0), "\"Home port\" VARCHAR, Seats BIGINT, Note VARCHAR);\n-- 0 | Marlin");
  holds(ask("pot", "print(4)"), "no program");
  same(judge("pot", "```\nSELECT 1\n```"), "yes");
  same(ask("pot:verbalise=on", "```sql\nSELECT 2\n```~two"), "two");
}

TEST_F(Papers, ChainOfTableTakesElevenCallsAndOneForEachFurtherRow) {
  same(ask("chain-of-table",
           "add_column -> stop~Flag\nRule: in brackets\nValues: UK | NO | UK~IE~NO~select_row~"
           "4~1, 2~1, 2~2, 3~2,3~5~1, 2~x~select_column~" +
               repeated("flag | Seats | other", 8) +
               "~group_by~Flag~sort_by~Seats | descending | number~UK",
           "Top 3?"),
       "UK");
  same(calls(), "1@0 1@0 1@0 1@0 1@0 8@0.5 1@0 8@0.5 1@0 1@0 1@0 1@0 1@0");
  same(traced("count"), "calls=13 samples=27");
  lacks(request(0), "stop");
  holds(request(1), "Top _?");
  lacks(request(1), "Puffin");
  lacks(request(4), "add_column takes");
  lacks(request(24), "Rows for each");
  holds(last_request(),
        "row 1: 650 | UK\nrow 2: 420 | UK\nrow 3: 180 | NO\nRows for each Flag:\nUK: 2\nNO: 1");
}

TEST_F(Papers, ChainOfTableWithdrawsRejectedOperations) {
  for (const auto* step :
       {"add_column~Seats\nRule: r\nValues: 4 | 1 | 6", "add_column~Flag\nRule: r\nValues: UK | NO",
        "add_column~Number of x\nRule: r\nValues: 4 | 1 | 6",
        "add_column~Flag\nRule: r\nValues: a1 | b1 | c1",
        "add_column~Flag\nRule: r\nValues: ( | ( | (~(~(",
        "add_column~Flag\nRule: r\nValues: UK | NO | UK~~NO",
        "add_column~Copy\nRule: r\nValues: 420 | 180 | 650~90~300", "group_by~Ship",
        "group_by~home port", "sort_by~Ship | ascending | text", "sort_by~Seats"}) {
    same(ask("chain-of-table", concat(step, "~nothing~1")), "1");
    same(answer.reading, "Table operations: none");
    const auto plan = request(model.requests.size() - 2);
    lacks(plan, split(step, "~")[0]);
    holds(plan, "select_row");
  }
  load({numbers(4)});
  same(ask("chain-of-table:samples=1",
           "sort_by~n | descending | number~select_row~*~add_column -> stop~1"),
       "1");
  same(answer.reading, "Table operations: select_row");
}

TEST_F(Papers, BinderRepairsEvaluatesAndVotes) {
  const std::string mapping = " count(*) FROM t WHERE llm_map('Late?', note) = 'yes'";
  same(ask("binder", concat(" 7~", repeated(mapping, 2), "~", repeated(" nope FROM t", 9), "~",
                            repeated(" ship FROM t WHERE false", 8), "~ yes\n2. no\n3. Yes")),
       "2");
  same(calls(), "20@0.4 1@0");
  same(shots(0), 8);
  holds(request(0), "-- 3 | puffin (ie) | oban | 90 | \n");
  same(ask("binder:samples=2", " ship FROM t WHERE home port = 'Leigh'~ 1"), "skua (no)");
  same(ask("binder:samples=1",
           " llm_answer('Which?', (SELECT ship FROM t WHERE llm_map('Big?', seats) > 1))~"
           " 2\n2. 1\n3. 5~a | b"),
       "a | b");
  holds(last_request(), "row 1: marlin (uk)\nrow 2: selkie (uk)\n\n");
  holds(ask("binder:samples=2", " nope~ llm_map(ship) FROM t"), "None of the model's queries");

  const auto none = repeated(" 1 FROM t WHERE false", 37);
  same(judge("binder", concat(none, "~", repeated(" 1", 13))), "yes");
  same(calls(), "50@0.6");
  same(judge("binder", concat(none, "~ false~", repeated(" true", 12))), "no");

  model.context = 900;
  same(ask("binder:samples=1", " 1"), "1");
  EXPECT_LT(shots(0), 8);
  model.context = 8192;
  load({numbers(51)});
  same(ask("binder:samples=1", " sum(llm_map('?', word)) FROM t~ 1\n50. 2~ 4"), "7");
}

TEST_F(Papers, DaterFillsBlanksFromTheFullTable) {
  const std::string parts = "How many in Oban? => ___ in Oban.\nHow many fly? => ___ fly.";
  const std::string count = "SELECT count(*) FROM t WHERE \"home port\" = 'Oban'; SELECT wings";
  same(ask("dater", concat(repeated("ship", 19), "~seats~", repeated("2", 18), "~5~1~",
                           repeated(parts, 20), "~", repeated("SELECT 0; SELECT 0", 7), "~",
                           repeated(count, 3), "~a~", repeated("b", 19))),
       "b");
  same(calls(), "20@0.5 20@0.5 20@0.4 10@0.4 20@0.7");
  holds(request(20), "tern (no) | wick");
  holds(last_request(),
        "row 1: tern (no) | 180\nrow 2: skua (no) | 300\nCounted in the full table: 3 in Oban.\n");

  same(judge("dater:samples=2", "?~?~*~*~none~none~no~yes"), "yes");
  holds(last_request(), "row 5: skua (no) | leith | 300 | rusty\n\n");
  same(ask("dater:samples=1", concat("*~*~", parts, "~SELECT 1; SELECT 1~a")), "a");
  lacks(last_request(), "Counted");
  same(ask("dater:samples=1", "*~*~How many and how many? => ___~a"), "a");
}

TEST_F(Papers, TabSqlifyFallsBackTwice) {
  same(ask("tabsqlify", " max(seats) FROM t"), "650");
  same(shots(0), 10);
  lacks(request(0), "puffin");
  same(judge("tabsqlify", " max(seats) FROM t~Answer: yes"), "yes");
  same(calls(), "1@0.3 1@0.6");
  same(ask("tabsqlify", " ship FROM t WHERE false~ seats FROM t~Answer: 1"), "1");
  same(calls(), "1@0 1@0 1@0.7");
  same(shots(2), 2);
  holds(request(2), "columns: seats\n");
  same(ask("tabsqlify", " nope~ nope~Answer: 1"), "1");
  holds(request(2), "row 5: skua (no) | leith");
}

TEST_F(Papers, NormTabCleansOnceForEachTable) {
  const TempDir folder;
  cache = folder.path();
  const std::string clean = "| Name | Flag |\n|---|---|\n| M | UK |\n| T | NO |\n| S | UK |\n";
  const std::string rest = "| P | IE |\n| K | NO |";
  same(ask("normtab", concat("Ship~", clean, rest, "~yes~row~ Name FROM t WHERE Flag = 'NO'")),
       "T");
  same(calls(), "1@0.5 1@0.7 1@0.5 1@0.7 1@0.7");
  same(shots(4), 7);
  holds(request(4), "Note VARCHAR, Name VARCHAR, Flag VARCHAR");
  same(judge("normtab", " count(*) = 4 FROM t"), "yes");
  same(calls(), "1@0");

  cache.clear();
  same(ask("normtab", concat("Ship~", clean, "~no~row~ count(Ship) FROM t")), "5");
  holds(notices(), "original columns were kept");
  same(ask("normtab", "none~no~column~ \"Tern (NO)\" FROM t WHERE Ship = 'Seats'"), "180");
  same(ask("normtab:mode=basic", concat(clean, rest, "\nAggregate: yes~ count(Flag) FROM t")), "4");
}

TEST_F(Papers, ProTrixReasonsAgainFromRealResults) {
  const auto planned = [](const std::string& query) {
    return concat("Plan: look.\n```sql\n", query, "\n```\nResult: IMAGINED\nAnswer: first");
  };
  same(ask("protrix", planned("SELECT home_port FROM t WHERE Seats = 180") + "~Answer: b"), "b");
  same(calls(), "1@0 1@0");
  holds(prompt(1), "Plan: look.\n```sql");
  holds(prompt(1), "| Wick |\nReasoning:");
  lacks(prompt(1), "IMAGINED");
  same(ask("protrix", planned("SELECT \"Tern (NO)\" FROM t") + "~Answer: b"), "b");
  same(ask("protrix", planned("SELECT Ship FROM t WHERE false") + "~Answer: b"), "b");
  same(ask("protrix", planned("SELECT nope FROM t")), "first");
}

TEST_F(Papers, TableMasterWidensItsTableAndChoosesHowToReason) {
  const std::string start =
      R"( ["Ship"], "key": "Ship"}~ ["Note", "Seats"]}~ ["Seats"]}~ WHERE Seats > 500~)";
  same(ask("tablemaster", start + "PROSE~ true}~ false}~Answer: a"), "a");
  same(traced("count"), "calls=8 samples=8");
  holds(request(0), "A2: Marlin (UK) | B2: Oban");
  holds(request(4), "columns: Ship | Seats\nrow 1: Selkie (UK) | 650");
  holds(request(7), "Skua (NO) | Leith | 300 | rusty\n\nDescription: PROSE");
  same(ask("tablemaster", concat(start, repeated("PROSE~ false}", 3), "~ false}~Answer: a")), "a");
  holds(request(6), "columns: Ship | Seats | Note\n");

  const auto symbolic = start + "PROSE~ true}~ true}~STEPS~";
  same(ask("tablemaster", symbolic + " count(*) FROM t~5"), "5");
  holds(last_request(), "row 1: 5");
  same(ask("tablemaster", symbolic + repeated(" nope", 4) + "~a"), "a");
  same(prompt(9), prompt(8));
  same(judge("tablemaster", symbolic + " 2 > 1"), "yes");
  same(ask("tablemaster", "?~?~?~ WHERE nope~PROSE~?~?~Answer: a"), "a");
  holds(request(4), "row 5: Skua");
  same(ask("tablemaster", "?~?~?~ WHERE false~PROSE~?~?~Answer: a"), "a");
  lacks(request(4), "row 1");
}

TEST_F(Papers, BlendSqlMapsTheDistinctValuesThatOtherConditionsLeave) {
  same(ask("blendsql",
           " count(*) FROM t WHERE {{LLMMap('Bad?', Note)}} AND Seats BETWEEN 200 AND 700~"
           " Yes\n2. perhaps\n3. yes",
           "How many in Oban?"),
       "2");
  holds(request(0), "\"Home port\" = 'Oban'");
  same(request(1), "Question: Bad? Answer yes or no.\nNote\n1. late\n2. rusty");
  same(ask("blendsql", " count(*) FROM t WHERE Seats = 90 OR LLMMap('?', Note) = TRUE~ yes"), "3");
  same(ask("blendsql", " count(*) FROM t WHERE Seats = 1 AND LLMMap('?', Note) = TRUE"), "0");
  same(ask("blendsql:batch=2", " sum(LLMMap('?', Ship)) FROM t~ 1\n2. many~ 2~ 4"), "7");
  holds(request(1), "Answer with a number.");
  load({numbers(6)});
  same(ask("blendsql", " max(LLMMap('?', word)) FROM t~ 1~ 9"), "9");
}

TEST_F(Papers, BlendSqlAnswersJoinsAndFallsBack) {
  same(ask("blendsql", " Ship FROM t WHERE \"Home port\" = LLMQA('North?', (FROM t))~wick"),
       "Tern (NO)");
  holds(request(1), "Choose from: Oban | Wick | Leith");
  const std::string empty = " LLMQA('?', (FROM t WHERE false))";
  holds(ask("blendsql", empty), "no rows to read");
  same(ask("blendsql:fallback=on", empty + "~a"), "a");
  load({Grid{.header = {"city", "twin"}, .rows = {{"Munich", "lisbon"}, {"Lisbon", "Bayern"}}}});
  same(ask("blendsql",
           " a.city, b.city FROM t a JOIN t b ON LLMJoin(a.city, b.twin) ORDER BY 1~ Bayern"),
       "Lisbon | Munich | Munich | Lisbon");
  lacks(request(1), "2.");
}

}  // namespace
}  // namespace rowsight::papers
