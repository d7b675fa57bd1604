#include "util/text.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace rowsight {

TEST(Text, FoldIgnoresCaseAccentsAndWidth) {
  EXPECT_EQ(fold("São JOSÉ"), "sao jose");
  EXPECT_EQ(fold("Straße Ａ1"), "strasse a1");
}

TEST(Text, AbbreviateCutsBetweenCharacters) {
  EXPECT_EQ(abbreviate("añb", 2), "a…");
  EXPECT_EQ(abbreviate("abc", 3), "abc");
}

TEST(Text, SuggestsOnlyNearNames) {
  const std::vector<std::string> names = {"Total price", "quantity", "region"};
  EXPECT_EQ(did_you_mean("qauntity", names), "; did you mean 'quantity'?");
  EXPECT_EQ(did_you_mean("price", names), "; did you mean 'Total price'?");
  EXPECT_EQ(did_you_mean("weather", names), ".");
}

TEST(Text, JoinUndoesSplit) {
  EXPECT_TRUE(
      rc::check([](const std::string& text) { return join(split(text, "a"), "a") == text; }));
}

}  // namespace rowsight
