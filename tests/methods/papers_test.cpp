// The call sequence, budget and failure rules of each of the papers' methods. One file, since each
// more would cost as much again to compile.
#include <rapidcheck.h>

#include <algorithm>
#include <deque>

#include "methods/method.h"
#include "methods/papers/parts/answers.h"
#include "methods/papers/parts/sql_text.h"
#include "query/fixture.h"
#include "support/scripted_model.h"

namespace rowsight::papers {
namespace {

Grid ferries() {
  return {.name = "ferries",
          .caption = "Ferries",
          .header = {"Ship", "Home port", "Seats", "Note"},
          .rows = {{"Marlin (UK)", "Oban", "420", "late"},
                   {"Tern (NO)", "Wick", "180", "fine"},
                   {"Selkie (UK)", "Oban", "650", "late"},
                   {"Puffin (IE)", "Oban", "90", "-"},
                   {"Skua (NO)", "Leith", "300", "rusty"}}};
}

Grid numbers(int count) {
  Grid table{.name = "numbers", .header = {"n", "word"}};
  for (int n = 1; n <= count; ++n) table.rows.push_back({concat(n), concat("item number ", n)});
  return table;
}

std::string repeated(const std::string& reply, std::size_t count) {
  return join(Texts(count, reply), "~");
}

/// Gives queued replies. One that ends in "…" is cut off, and a prompt too long fails.
class QueuedModel : public ScriptedModel {
 public:
  std::deque<std::string> queue;
  std::vector<GenerateRequest> requests;

  std::vector<Generation> generate(std::span<const GenerateRequest> batch,
                                   Control& control) override {
    reply = [&](const std::string& prompt) {
      if (queue.empty()) throw std::logic_error("One call too many:\n" + prompt);
      auto text = queue.front();
      queue.pop_front();
      return text;
    };
    fault = [&](auto& prompt) { return count_tokens(prompt) >= context ? "too long" : ""; };
    requests.insert(requests.end(), batch.begin(), batch.end());
    auto results = ScriptedModel::generate(batch, control);
    for (auto& result : results) result.truncated = result.text.ends_with("…");
    return results;
  }
};

struct Papers : testing::Test {
  void load(const std::vector<Source>& sources) { bench.emplace(sources); }

  /// The answer's cells, or the error. `script` has a "~" between replies, and must be used up.
  std::string ask(const std::string& method, const std::string& script,
                  const std::string& question = "Which?") {
    if (!bench) load({ferries()});
    const auto replies = script.empty() ? Texts() : split(script, "~");
    model.queue.assign(replies.begin(), replies.end());
    model.requests.clear();
    trace.clear();
    MethodContext context{bench->catalog, profile,        bench->runner, bench->reader,
                          model,          bench->control, &trace,        cache};
    std::string outcome;
    try {
      answer = find_method(method)(context, question);
      outcome = answer.status == Status::answered ? bar_line(flattened(answer.result)) : "declined";
    } catch (const Error& error) {
      outcome = concat("error: ", error.what());
    }
    return model.queue.empty() ? outcome : concat("replies left over, and ", outcome);
  }

  std::string judge(const std::string& method, const std::string& script) {
    return ask(method, script, "True or false: Oban has most");
  }

  std::string prompt(std::size_t call) { return to_text(model.requests.at(call).prompt); }
  /// The message that follows the demonstrations.
  std::string request(std::size_t call) {
    return model.requests.at(call).prompt.messages.back().text;
  }
  std::string last_request() { return request(model.requests.size() - 1); }
  std::size_t shots(std::size_t call) {
    return model.requests.at(call).prompt.messages.size() / 2 - 1;
  }
  std::string notices() { return join(answer.notices, " "); }

  std::string traced(const std::string& kind) {
    Texts outputs;
    for (const auto& step : trace)
      if (step.kind == kind) outputs.push_back(step.output);
    return join(outputs, "\n");
  }

  /// Each call as SAMPLES@TEMPERATURE.
  std::string calls() {
    Texts all;
    const auto& sent = model.requests;
    for (std::size_t i = 0, next = 1; i < sent.size(); i = next++) {
      while (next < sent.size() && sent[next].seed > sent[next - 1].seed &&
             sent[next].temperature == sent[i].temperature && prompt(next) == prompt(i))
        ++next;
      all.push_back(fmt::format("{}@{}", next - i, sent[i].temperature));
    }
    return join(all, " ");
  }

  std::optional<Bench> bench;
  Profile profile;
  QueuedModel model;
  std::vector<TraceStep> trace;
  std::filesystem::path cache;
  Answer answer;
};

// Plain functions keep this file quick to compile and lint, which matchers would not.
void same(const std::string& found, const std::string& wanted, int line = __builtin_LINE()) {
  if (found != wanted) ADD_FAILURE_AT(__FILE__, line) << found << "\nis not\n" << wanted;
}

void same(std::size_t found, std::size_t wanted, int line = __builtin_LINE()) {
  same(concat(found), concat(wanted), line);
}

void holds(const std::string& text, const std::string& part, int line = __builtin_LINE()) {
  if (!mentions(text, part)) ADD_FAILURE_AT(__FILE__, line) << text << "\nlacks\n" << part;
}

void lacks(const std::string& text, const std::string& part, int line = __builtin_LINE()) {
  if (mentions(text, part)) ADD_FAILURE_AT(__FILE__, line) << text << "\nholds\n" << part;
}

TEST_F(Papers, WrongSettingsAreRefusedWithTheChoices) {
  holds(ask("rot:units=row", ""), "no setting 'units'; it takes unit, iteration");
  holds(ask("rot:unit=page", ""), "give one of row, column, cell");
  holds(ask("rot:shots=4", ""), "a whole number from 0 to 3");
  holds(ask("rot:shots", ""), "cannot be ''");
  holds(ask("rot:shots=1,shots=2", ""), "given twice");
  holds(ask("rot:iteration=off,traversal=off", ""), "use cot");
  holds(ask("binder:samples=0", ""), "from 1 to 100");
  holds(ask("cot:temperature=0.1.2", ""), "a number from 0 to 2");
  holds(ask("auto:shots=1", ""), "takes no settings");
  EXPECT_THROW(find_method("cfms:steps=11"), UsageError);
}

TEST_F(Papers, TheManualNamesEveryMethodAndItsSettings) {
  const auto manual = read_file(ROWSIGHT_SOURCE_DIR "/docs/methods.md");
  for (const auto& method : method_names()) {
    holds(manual, concat("`", method, "`"));
    const auto parts = split(ask(method + ":x=1", ""), "it takes ");
    if (parts.size() < 2) continue;
    for (const auto& setting : split(replace_all(parts[1], ".", ""), ", "))
      holds(manual, concat("`", setting, "`"));
  }
}

TEST_F(Papers, RepliesBecomeValuesThatScorersRead) {
  const auto read = [&](const std::string& reply) { return ask("cot", reply); };
  same(read("Answer: 3\nNo, wait.\n**Final answer:** 1,200."), "1200");
  same(answer.result.columns[0].type, "BIGINT");
  same(read("So the answer is \"Oban\"."), "Oban");
  same(read("Answer: Oban | Wick"), "Oban | Wick");
  same(answer.result.rows.size(), 2);
  same(read("Answer: Oban, Wick, and Leith"), "Oban | Wick | Leith");
  same(read("Answer:\n- Oban\n- Wick\nDone."), "Oban | Wick");
  same(read("Answer: May 5, 2004"), "May 5, 2004");
  same(read("Answer: 007"), "007");
  same(read("Answer: No Doubt"), "No Doubt");
  same(read("Answer: Yes, twice"), "yes");
  same(read("Answer: Not in the table."), "declined");
  same(judge("cot", "Answer: False, since Wick has more"), "no");
  same(answer.result.columns[0].type, "BOOLEAN");
  holds(read("Hard to say."), "marks no answer");
  holds(read("Answer: 3 or perhaps…"), "cut off");
}

TEST_F(Papers, NoTableIsCutOrLeftOutSilently) {
  load({numbers(150)});
  model.context = 700;
  for (const auto* method :
       {"rot", "cfms", "zero-shot", "few-shot", "cot", "pot", "binder", "protrix", "tablemaster"})
    holds(ask(method, ""), "does not fit the model's context");
  model.context = 8192;
  same(ask("chain-of-table", "stop~7"), "7");
  holds(notices(), "only the first 100 of 150 rows");
  load({numbers(700)});
  same(ask("tabsqlify", " * FROM t~Answer: 1"), "1");
  holds(notices(), "of 700 rows");
  load({ferries(), numbers(2)});
  holds(ask("rot", ""), "works on one table");
  auto summed = numbers(3);
  summed.rows.insert(summed.rows.begin() + 2, {"3", "Subtotal"});
  summed.rows.push_back({"6", "Grand total"});
  load({summed});
  same(ask("zero-shot", "6"), "6");
  same(bench->text("SELECT count(*) FROM totals.t"), "2");
  holds(request(0), "row 3: 3 | Subtotal\nrow 4: 3 | item number 3\nrow 5: 6 | Grand total\n");
}

TEST_F(Papers, ModelsCodeIsGuarded) {
  for (const auto* code : {"DROP TABLE t", "SELECT * FROM read_csv('other.csv')",
                           "SELECT 1; SELECT 2", "SELECT ai_filter(Note, 'late') FROM t"})
    holds(ask("pot", concat("```sql\n", code, "\n```")), "error: The model's query did not run");
  same(bench->text("SELECT count(*) FROM t"), "5");
}

TEST_F(Papers, RotMakesOneCallAndReportsTheWalk) {
  same(ask("rot", "Pass 1\nRow 1: a\n- **Row 2**: b\nRow 4: c\nRow 9: no\nRow 2: back\nAnswer: 2"),
       "2");
  same(calls(), "1@0");
  same(shots(0), 1);
  holds(prompt(0), "Pass 2:");
  holds(request(0), "# Ferries\n| Ship | Home port | Seats | Note |\n|---|---|---|---|\n| Marlin");
  same(traced("walk"), "passes=2 units=5 skipped=2 reasoning_tokens=15");
  holds(answer.reading, "2 passes and skips 2 of 5 rows");
  same(answer.usage.rows_read, 5);

  holds(ask("rot:tokens=9", "Row 1: a…"), "cut off");
  same(model.requests[0].max_tokens, 9);
  holds(traced("walk"), "passes=1 units=5 skipped=4");
}

TEST_F(Papers, RotVariantsChangeInstructionAndDemonstrations) {
  ask("rot:unit=column,shots=3", "Column 1: a\nColumn 3: b\nAnswer: 1");
  same(shots(0), 3);
  lacks(prompt(0), "Row 1");
  holds(traced("walk"), "passes=1 units=4 skipped=2");
  ask("rot:unit=cell,shots=3", "Row 1, column 1: a\nRow 5, column 4: b\nAnswer: 1");
  holds(prompt(0), "Row 4, column 3: 25.\nSo: Lysne has height 25.");
  holds(traced("walk"), "passes=1 units=20 skipped=18");
  for (const auto* unit : {"row", "column", "cell"}) {
    same(ask(concat("rot:iteration=off,table=hierarchical,shots=3,unit=", unit), "Answer: 1"), "1");
    holds(prompt(0), "exactly one pass");
    lacks(prompt(0), "Pass 2");
  }
  ask("rot:traversal=off,shots=3", "Answer: 1");
  holds(prompt(0), "Let me reflect again");
  lacks(prompt(0), "Row 1");
  ask("rot:shots=0", "Answer: 1");
  same(shots(0), 0);
  same(model.requests[0].prompt.reply_start,
       "");  // A begun reply would keep a model from thinking.

  load({Grid{.header = {"", "Men", "Men"}, .rows = {{"", "old", "young"}, {"Oslo", "3", "4"}}}});
  ask("rot:table=hierarchical", "Answer: 1");
  holds(request(0), "|  | Men | Men |\n|---|---|---|\n|  | old | young |\n| Oslo | 3 | 4 |");
  holds(prompt(0), "without units");
  holds(prompt(0), "# Harvest");
}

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

TEST(PaperParts, RepairKeepsNumbersPatternsAndQuestions) {
  const Grid table{.header = {"home port", "order"}, .rows = {{"pier 12", "o'hara"}}};
  same(repair("SELECT `order`, Home Port WHERE a IN ('pier 13', 'ohara') ORDER BY 1", table),
       "SELECT \"order\", \"home port\" WHERE a IN ('pier 13', 'o''hara') ORDER BY 1");
  const std::string kept = "SELECT f('home port', 'ohara') WHERE a LIKE 'ohara%' -- home port";
  same(repair(kept, table), kept);
}

TEST(PaperParts, SortsNumbersDatesAndTextWithKeylessCellsLast) {
  const auto sorted = [](const std::string& cells, bool descending) {
    const Grid table{.header = {"x"},
                     .rows = mapped(bar_items(cells), [](auto& cell) { return Texts{cell}; })};
    return join(column_of(sort_by(table, 0, descending, SortKey::fitting), 0), "|");
  };
  same(sorted("n/a|1,200 m|-3|90 m|90", true), "1,200 m|90 m|90|-3|n/a");
  same(sorted("TBD|5 March 2020|1 May 2020|30 June 2019", false),
       "30 June 2019|5 March 2020|1 May 2020|TBD");
  same(sorted("b||Éa|A52", false), "A52|b|Éa|");
}

TEST(PaperParts, ReadAnyText) {
  const Texts pieces = {"'", "\"", "(", ")",   ",",  "|", "-",   "--",
                        "*", "\n", " ", "```", "f(", "1", "a b", "é"};
  EXPECT_TRUE(rc::check([&](const std::vector<std::uint8_t>& picks) {
    std::string text;
    for (const auto pick : picks) text += pieces[pick % pieces.size()];
    const Grid table{.header = {"a b"}, .rows = {{text}}};
    if (const auto call = deepest_call(repair(text, table), " f "))
      RC_ASSERT(call->replaced(call->text(call->first, call->last + 1)) == call->sql);
    for (const auto row : rows_named(text, 3)) RC_ASSERT(row < 3U);
    for (const auto& block : sql_blocks(text)) RC_ASSERT(text.substr(block.begin, 3) == "```");
    RC_ASSERT(bar_items(bar_line({"x", text, "y"})).size() == 3U);
    RC_ASSERT(random_rows(numbers(static_cast<int>(picks.size())), 3).rows.size() ==
              std::min<std::size_t>(3, picks.size()));
  }));
}

}  // namespace
}  // namespace rowsight::papers
