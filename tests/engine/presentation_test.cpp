#include <gmock/gmock.h>

#include <cmath>

#include "rowsight/json.h"
#include "rowsight/render.h"

namespace rowsight {
namespace {

using testing::HasSubstr;
using testing::Not;

Answer unsure_answer() {
  const Rows four{.columns = {{"games"}}, .rows = {{std::int64_t{4}}}};
  return {.status = Status::unsure,
          .text = "4",
          .result = four,
          .reading = "Count the games",
          .sql = "SELECT count(*) AS games\nFROM t",
          .confidence = 0.5,
          .alternatives = {{"Add up the wins", "SELECT sum(wins) FROM t", four, 0.25}},
          .evidence = {{"games", 7, 8, "summary", "won in\novertime"}},
          .notices = {"A note."},
          .usage = {"tiny", 46, 45, 19800, 31, 88.1}};
}

TEST(Json, HasTheDocumentedFields) {
  EXPECT_EQ(to_json(unsure_answer()),
            R"({"status": "unsure", "text": "4", "columns": ["games"], "rows": [[4]], )"
            R"("reading": "Count the games", "sql": "SELECT count(*) AS games\nFROM t", )"
            R"("confidence": 0.5, "alternatives": [{"reading": "Add up the wins", )"
            R"("sql": "SELECT sum(wins) FROM t", "columns": ["games"], "rows": [[4]], )"
            R"("confidence": 0.25}], "evidence": [{"table": "games", "row": 7, "source_row": 8, )"
            R"("column": "summary", "quote": "won in\novertime"}], "notices": ["A note."], )"
            R"("usage": {"model": "tiny", "calls": 46, "rows_read": 45, "prompt_tokens": 19800, )"
            R"("generated_tokens": 31, "seconds": 88.1}})");
}

TEST(Json, KeepsDecimalsExactAndSurvivesAnyValue) {
  const Answer answer{.result = {.rows = {{Decimal{"12345678901234567890.10"}, NAN, -INFINITY,
                                           Value(), true, "a\xff"}}}};
  EXPECT_THAT(to_json(answer),
              HasSubstr("[[12345678901234567890.10, null, null, null, true, \"a\uFFFD\"]]"));
  EXPECT_EQ(error_json("No \"x\"."), R"({"error": {"message": "No \"x\"."}})");
}

TEST(Render, ShowsAnAnswerWithItsGrounds) {
  EXPECT_EQ(render_answer(unsure_answer(), {}),
            "Unsure. Best guess: 4\n"
            "\n"
            "Reading   Count the games\n"
            "SQL       SELECT count(*) AS games\n"
            "          FROM t\n"
            "Rows      games row 8  summary: won in overtime\n"
            "Or        Add up the wins → 4 (25%)\n"
            "          SELECT sum(wins) FROM t\n"
            "Note      A note.\n");
}

TEST(Render, AlignsByDisplayWidthAndTidiesFloats) {
  const Rows rows{.columns = {{"city"}, {"n"}},
                  .rows = {{"東京", 0.1 + 0.2}, {"Jose\u0301", 1234567.891}, {Value(), 2.0 / 3}}};
  EXPECT_EQ(render_rows(rows, {}),
            "city            n\n"
            "────  ───────────\n"
            "東京          0.3\n"
            "Jose\u0301  1234567.891\n"
            "         0.666667\n");
}

TEST(Render, CutsTextButNoNumberToFitATerminal) {
  const Rows rows{.columns = {{"text"}, {"n"}},
                  .rows = {{std::string(100, 'x'), std::int64_t{123456789012345}}}};
  EXPECT_THAT(render_rows(rows, {.width = 27}), HasSubstr("\nxxxxxxxxx…  123456789012345\n"));
  EXPECT_THAT(render_rows(rows, {}), HasSubstr(std::string(100, 'x')));
}

TEST(Render, WrapsProseToTheTerminal) {
  const Answer answer{.text = "1", .notices = {"one two three four five six seven eight nine ten"}};
  EXPECT_EQ(render_answer(answer, {.width = 40}),
            "1\n\nNote      one two three four five six\n          seven eight nine ten\n");
}

TEST(Render, PassesNoControlCharacterOn) {
  const std::string cell = "a\033[2J\u009b\u202E\a";
  const Answer answer{.text = cell,
                      .result = {.columns = {{cell}, {"b"}}, .rows = {{cell, cell}}},
                      .reading = cell,
                      .sql = cell,
                      .evidence = {{cell, 1, 1, cell, cell}},
                      .notices = {cell}};
  for (const auto* control : {"\033", "\u009b", "\u202E", "\a"})
    EXPECT_THAT(render_answer(answer, {}), Not(HasSubstr(control)));
}

TEST(Render, ShowsProgressWithTheTimeLeft) {
  EXPECT_EQ(render_progress({"Reading rows", 375, 1500, 130}, {}),
            "Reading rows: 375 of 1,500, about 2 min left");
  EXPECT_THAT(render_progress({"Reading rows", 1, 4}, {.width = 80}), HasSubstr(": █████░░░"));
}

}  // namespace
}  // namespace rowsight
