#include "eval/score.h"

#include <rapidcheck.h>

#include <algorithm>
#include <cmath>

#include "eval/fixtures.h"
#include "eval/scorers/scorers.h"

namespace rowsight {
namespace {

using Cells = std::vector<std::vector<Value>>;

Rows result(Cells cells) { return {.columns = {{"a"}}, .rows = std::move(cells)}; }

double score_one(const std::string& scorer, const Value& gold, const Value& predicted) {
  return score({.scorer = scorer, .rows = {{gold}}}, result({{predicted}}));
}

TEST(Prediction, WritesCellsAsPeopleDo) {
  EXPECT_EQ(scored_text(true), "yes");
  EXPECT_EQ(scored_text(3.0), "3");
  EXPECT_EQ(scored_text(-0.0), "0");
  EXPECT_EQ(scored_text(2e15), "2000000000000000");
  EXPECT_EQ(scored_text(0.1 + 0.2), "0.3");
  EXPECT_EQ(scored_text(Decimal{"120.00"}), "120");
  EXPECT_EQ(scored_text(Decimal{"120"}), "120");
  EXPECT_EQ(scored_text("3.0"), "3.0");
}

TEST(Prediction, IsTheFirstColumnWithoutNulls) {
  const Gold gold{.scorer = "wikitq", .rows = {{"Oban"}, {"Wick"}}};
  EXPECT_EQ(score(gold, result({{"wick", 7}, {Value(), 8}, {"Oban (main)", 9}})), 1);
  EXPECT_EQ(score(gold, result({{"Oban", "Wick"}})), 0);
}

TEST(Prediction, IsTheTextWhenThereIsNoResultOrProseIsWanted) {
  EXPECT_EQ(score({.scorer = "wikitq", .rows = {{"Oban"}}}, Answer{.text = "Oban."}), 1);
  const Answer summary{.text = "Sales rose slowly", .result = result({{7}})};
  EXPECT_DOUBLE_EQ(score({.scorer = "tablebench-rouge", .rows = {{"The sales rose."}}}, summary),
                   0.8);
}

TEST(Status, ABestGuessCountsAndDecliningIsRightOnlyWhenUnanswerable) {
  const Gold answerable{.scorer = "rows", .rows = {{4}}};
  const Gold unanswerable{.scorer = "rows", .answerable = false};
  const auto scores = [&](Status status) {
    const Answer answer{.status = status, .result = result({{4}})};
    return std::pair(score(answerable, answer), score(unanswerable, answer));
  };
  EXPECT_EQ(scores(Status::answered), std::pair(1.0, 0.0));
  EXPECT_EQ(scores(Status::unsure), std::pair(1.0, 1.0));
  EXPECT_EQ(scores(Status::unanswerable), std::pair(0.0, 1.0));
  EXPECT_EQ(score(unanswerable, result({})), 0);
}

TEST(WikiTq, ComparesByCanonicalValue) {
  const Gold gold{.scorer = "wikitq", .rows = {{"1,200 km"}}, .canonical = {"1200.0"}};
  EXPECT_EQ(score(gold, result({{1200}, {1200.0}})), 1);
  EXPECT_EQ(score(gold, result({{"1,200 km[3]"}})), 1);
  EXPECT_EQ(score(gold, result({{"1,200"}})), 0);
}

TEST(HiTab, KeepsOrderAndIgnoresPercentSigns) {
  const Gold gold{.scorer = "hitab", .rows = {{12.5}, {"men"}}};
  EXPECT_EQ(score(gold, result({{"12.5%"}, {"Men"}})), 1);
  EXPECT_EQ(score(gold, result({{"Men"}, {12.5}})), 0);
  EXPECT_EQ(score(gold, result({})), 0);
}

TEST(TabFact, ReadsALabelOrNothing) {
  for (const Value& yes : {Value(true), Value("Yes."), Value("TRUE"), Value("yes, it is")})
    EXPECT_EQ(score_one("tabfact", true, yes), 1) << to_text(yes);
  EXPECT_EQ(score_one("tabfact", false, "No"), 1);
  for (const Value& other : {Value("Norway"), Value("No rows"), Value(1), Value(0), Value()}) {
    EXPECT_EQ(score_one("tabfact", true, other), 0);
    EXPECT_EQ(score_one("tabfact", false, other), 0);
  }
}

TEST(TableBench, StripsPunctuationAsTheOriginalDoes) {
  EXPECT_EQ(score_one("tablebench-em", "10.6", 106), 1);
  EXPECT_EQ(score_one("tablebench-em", "100", 109), 0);
  EXPECT_EQ(score_one("tablebench-em10", "100", 109), 1);
}

TEST(WholeRows, AllowExtraColumnsButNoExtraRows) {
  Gold gold{.scorer = "rows", .rows = {{"a", 1}, {"b", 2}}};
  const auto swapped = result({{2.0001, 0, "B"}, {1, 0, "A"}});
  EXPECT_EQ(score(gold, swapped), 1);
  EXPECT_EQ(score(gold, result({{"a", 2}, {"b", 1}})), 0);
  EXPECT_EQ(score(gold, result({{"a", 1}, {"b", 2.001}})), 0);
  EXPECT_EQ(score(gold, result({{"a", 1}, {"b", 2}, {"b", 2}})), 0);
  EXPECT_EQ(score(gold, result({{"a"}, {"b"}})), 0);
  gold.ordered = true;
  EXPECT_EQ(score(gold, swapped), 0);
  EXPECT_EQ(score({.scorer = "rows", .rows = {{1, 1}}}, result({{1, 5}})), 0);
}

TEST(WholeRows, AcceptOtherSpellingsOfAPeriod) {
  for (const Value& june : {Value(6), Value("2011-06"), Value("Jun"), Value("2011-06-01 00:00:00")})
    EXPECT_EQ(score_one("rows", "June", june), 1) << to_text(june);
  for (const Value& other : {Value(7), Value("2011-06-17"), Value("July")})
    EXPECT_EQ(score_one("rows", "June", other), 0) << to_text(other);
  EXPECT_EQ(score_one("rows", 1, "Q1"), 1);
  EXPECT_EQ(score_one("rows", 2, "Q1"), 0);
  EXPECT_EQ(score_one("rows", "Friday", "fri"), 1);
  EXPECT_EQ(score_one("rows", true, "Yes"), 1);
  EXPECT_EQ(score_one("rows", true, 1), 0);
}

TEST(WholeRows, MatchThemselvesInAnyOrder) {
  EXPECT_TRUE(rc::check([](const std::vector<std::pair<std::int8_t, bool>>& pairs) {
    Cells rows;
    for (const auto& [number, truth] : pairs) rows.push_back({std::int64_t{number}, truth});
    const Gold gold{.scorer = "rows", .rows = rows};
    std::ranges::reverse(rows);
    for (auto& row : rows) std::ranges::reverse(row);
    RC_ASSERT(score(gold, result(rows)) == 1);
  }));
}

TEST(Spellings, AnyOneWillDo) {
  const Gold gold{.scorer = "spellings", .rows = {{"St. Ives"}, {"$1,250"}, {"57.3"}}};
  for (const Value& right : {Value("st ives"), Value(1250.0), Value(57.333)})
    EXPECT_EQ(score(gold, result({{right}})), 1) << to_text(right);
  for (const Value& wrong : {Value("Ives"), Value(1250.4), Value(-1250), Value(573), Value(57.36)})
    EXPECT_EQ(score(gold, result({{wrong}})), 0) << to_text(wrong);
  EXPECT_EQ(score(gold, result({{"St. Ives"}, {"Oban"}})), 0);
}

TEST(TextMeasures, ExactMatchKeepsSignsAndDecimalPoints) {
  EXPECT_EQ(exact_match_form(" It's  -3.50, (Éire) 2-1. "), "its -3.50 éire 21");
}

TEST(TextMeasures, BleuAndRouge) {
  const Gold gold{.scorer = "spellings", .rows = {{"none"}, {"the boats were sailing"}}};
  const auto scores = overlap(gold, {.text = "The boat sailed"});
  EXPECT_EQ(scores.exact, 0);
  EXPECT_DOUBLE_EQ(scores.rouge_l, 6.0 / 7);
  EXPECT_NEAR(scores.bleu, std::cbrt(1.0 / 3 / 4 / 4) * std::exp(-1.0 / 3), 1e-9);
  EXPECT_EQ(overlap(gold, {.text = "None."}).exact, 1);
}

TEST(TextMeasures, StemsAsPorterDoes) {
  const std::map<std::string, std::string> stems = {
      {"ponies", "poni"},         {"ties", "tie"},       {"agreed", "agre"},
      {"hopping", "hop"},         {"filing", "file"},    {"relational", "relat"},
      {"happy", "happi"},         {"adoption", "adopt"}, {"dying", "die"},
      {"controlling", "control"}, {"enjoy", "enjoy"}};
  for (const auto& [word, stem] : stems) EXPECT_EQ(porter_stem(word), stem);
}

TEST(Scorers, StayWithinBoundsOnAnyBytes) {
  EXPECT_TRUE(rc::check([](const std::string& gold, const std::string& predicted) {
    for (const auto* scorer : {"wikitq", "hitab", "tabfact", "rows", "spellings", "tablebench-em",
                               "tablebench-em10", "tablebench-rouge"}) {
      const auto value = score_one(scorer, gold, predicted);
      RC_ASSERT(value >= 0 && value <= 1);
    }
    RC_ASSERT(score_one("wikitq", gold, gold) == 1);
  }));
}

}  // namespace
}  // namespace rowsight
