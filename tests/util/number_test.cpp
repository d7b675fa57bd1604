#include "util/number.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <string>

namespace rowsight {
namespace {

std::vector<std::string> spans(const std::string& text) {
  std::vector<std::string> found;
  for (const auto& number : find_numbers(text))
    found.push_back(text.substr(number.offset, number.size));
  return found;
}

TEST(Number, ReadsDigitsAndWords) {
  const std::vector<std::pair<std::string, double>> cases = {
      {"seven", 7},
      {"$1.2 million", 1.2e6},
      {"1,234", 1234},
      {"-3.5%", -3.5},
      {"1,234,567.25", 1234567.25},
      {"1.234,5", 1234.5},
      {"1.234.567", 1234567},
      {"3,5 kg", 3.5},
      {"0,125", 0.125},
      {"1.234", 1.234},
      {".5", 0.5},
      {"−$40k", -40000},
      {"£5m", 5e6},
      {"5m", 5},
      {"Twenty-one", 21},
      {"two hundred and five", 205},
      {"a dozen eggs", 12},
      {"two and a half years", 2.5},
      {"a 3-and-a-half hour wait", 3.5},
      {"one and a quarter million", 1.25e6},
      {"the 21st", 21},
      {"half a million", 5e5},
      {"three million two thousand", 3002000},
      {"minus four", -4},
      {"No.5", 5},
      {"zero", 0},
      {"1.1 million", 1100000},
      {"12\u202f500", 12500}};
  for (const auto& [text, value] : cases) EXPECT_EQ(parse_number(text), value) << text;
  for (const auto* text : {"", "someone", "a B52", "often", "$", "-", "a"})
    EXPECT_EQ(parse_number(text), std::nullopt) << text;
}

TEST(Number, KeepsNeighboursApart) {
  using testing::ElementsAre;
  EXPECT_THAT(spans("won 106-96, by ten."), ElementsAre("106", "96", "ten"));
  EXPECT_THAT(spans("rows 1,2,3 and five six"), ElementsAre("1", "2", "3", "five", "six"));
  EXPECT_THAT(spans("5%-10% of $2 billion"), ElementsAre("5%", "10%", "$2 billion"));
  EXPECT_THAT(spans("a hundred and a two"), ElementsAre("a hundred", "two"));
  EXPECT_TRUE(find_numbers("third").front().ordinal);
}

RC_GTEST_PROP(Number, FindsAnyIntegerInASentence, (int value)) {
  RC_ASSERT(parse_number("It was " + std::to_string(value) + ".") == static_cast<double>(value));
}

RC_GTEST_PROP(Number, SpansAreInOrderAndInsideTheText, (const std::string& text)) {
  std::size_t end = 0;
  for (const auto& number : find_numbers(text)) {
    RC_ASSERT(number.offset >= end);
    end = number.offset + number.size;
  }
  RC_ASSERT(end <= text.size());
}

}  // namespace
}  // namespace rowsight
