// RoT's one call, its variants and its account of the walk.
#include "methods/papers_fixture.h"

namespace rowsight::papers {
namespace {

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
  same(traced("count"), "calls=1 samples=1");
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

}  // namespace
}  // namespace rowsight::papers
