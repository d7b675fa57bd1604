#include "planner/ground/question.h"

#include <gmock/gmock.h>

#include "planner/ground/literals.h"

namespace rowsight {
namespace {

using testing::Contains;
using testing::ElementsAre;

std::vector<std::string> literals(const std::string& text, Unit unit) {
  std::vector<std::string> found;
  for (const auto& literal : find_literals(Question(text)))
    if (literal.unit == unit) found.push_back(literal.sql);
  return found;
}

TEST(Question, FindsWhatIsAskedFor) {
  const Question question("In 2020, which home team had the most wins?");
  EXPECT_EQ(question.asks, "which");
  EXPECT_EQ(question.typed(extent(question.head)), "home team");
  EXPECT_TRUE(question.has("max"));
  EXPECT_EQ(Question("did it rain").asks, "whether");
  EXPECT_EQ(Question("when it rained, how many came").asks, "many");
}

TEST(Question, AClaimOffersNoChoice) {
  const Question claim("True or false: Oslo is in Norway");
  EXPECT_TRUE(claim.claim);
  EXPECT_FALSE(claim.has("or"));
}

TEST(Question, RefusesTooManyWords) {
  std::string text;
  for (int i = 0; i < 200; ++i) text += "word ";
  EXPECT_THROW(Question{text}, UsageError);
}

TEST(Literals, DatesInEverySpelling) {
  for (const auto* text : {"on 2024-03-15", "on 15 March 2024", "on March 15th, 2024",
                           "the 15th of Mar 2024", "15/3/2024", "3/15/24"})
    EXPECT_THAT(literals(text, Unit::date), ElementsAre("'2024-03-15'")) << text;
  EXPECT_THAT(literals("on 1/2/2024", Unit::date), ElementsAre("'2024-01-02'", "'2024-02-01'"));
  EXPECT_THAT(literals("on 30 February 2024", Unit::date), ElementsAre());
}

TEST(Literals, TimesQuartersAndLongNumbers) {
  EXPECT_THAT(literals("after 12am or 7:30 pm", Unit::clock), ElementsAre("'00:00'", "'19:30'"));
  EXPECT_THAT(literals("Q2 or the third quarter", Unit::quarter), ElementsAre("2", "3"));
  EXPECT_THAT(literals("id 9007199254740993", Unit::number), Contains("9007199254740993"));
}

}  // namespace
}  // namespace rowsight
