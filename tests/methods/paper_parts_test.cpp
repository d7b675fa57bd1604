// What the papers' methods share: settings, reading replies, guards and table operations.
#include <rapidcheck.h>

#include "methods/method.h"
#include "methods/papers/parts/parsing.h"
#include "methods/papers/parts/sql_text.h"
#include "methods/papers_fixture.h"

namespace rowsight::papers {
namespace {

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
  same(read("56"), "56");
  same(judge("cot", "False. Wick has more."), "no");
  same(judge("cot", "Answer: not true"), "no");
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
  same(query("SELECT count(*) FROM totals.t"), "2");
  holds(request(0), "row 3: 3 | Subtotal\nrow 4: 3 | item number 3\nrow 5: 6 | Grand total\n");
}

TEST_F(Papers, ModelsCodeIsGuarded) {
  for (const auto* code : {"DROP TABLE t", "SELECT * FROM read_csv('other.csv')",
                           "SELECT 1; SELECT 2", "SELECT ai_filter(Note, 'late') FROM t"})
    holds(ask("pot", concat("```sql\n", code, "\n```")), "error: The model's query did not run");
  same(query("SELECT count(*) FROM t"), "5");
}

TEST(PaperParts, MarkdownKeepsBlankRowsAndRefusesUnevenOnes) {
  const auto table = markdown_table("Here:\n| a |\n|---|\n| x \\| y |\n|  |\n| - |\n|  |\n\nDone.");
  same(pipe_text(table.value()), "columns: a\nrow 1: x \\| y\nrow 2: \nrow 3: -\nrow 4: ");
  EXPECT_FALSE(markdown_table("| a | b |\n|---|---|\n| 1 |"));
  EXPECT_FALSE(markdown_table("no table"));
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
