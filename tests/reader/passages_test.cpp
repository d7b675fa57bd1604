#include "reader/passages.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace rowsight {
namespace {

using testing::ElementsAre;

TEST(Passages, SentencesDoNotEndAtAbbreviations) {
  EXPECT_THAT(sentences_of("Mr. Okafor paid $3.50. Was it enough?\nNo"),
              ElementsAre("Mr. Okafor paid $3.50.", "Was it enough?", "No"));
}

TEST(Passages, FindsWordsAsTheTextSpellsThem) {
  EXPECT_EQ(find_words("Ask for Zoë O'Neil, please", "zoe o neil."), "Zoë O'Neil");
  EXPECT_EQ(find_words("5 boxes at $5 each", "$5"), "$5");
  EXPECT_EQ(find_words("我住在北京。", "北京"), "北京");
  EXPECT_EQ(find_words("room 106", "10"), std::nullopt);
  EXPECT_EQ(find_words("someone", "one"), std::nullopt);
  EXPECT_EQ(find_words("anything", ""), std::nullopt);
}

TEST(Passages, RareWordsPickTheSentence) {
  const auto* text = "The order was late. The order was refunded. Fine.";
  EXPECT_EQ(sentence_like(text, "Was there a refund for the order?"), "The order was refunded.");
  EXPECT_EQ(sentence_like(text, "zebra"), "The order was late.");
}

RC_GTEST_PROP(Passages, PiecesFitOverlapAndCoverTheText, (const std::vector<std::string>& words)) {
  std::string text;
  for (const auto& word : words) text += word + " ";
  const auto limit = *rc::gen::inRange<std::size_t>(40, 400);
  const char* covered = text.data();
  for (const auto piece : pieces_of(text, [&](auto piece) { return piece.size() <= limit; })) {
    RC_ASSERT(piece.size() <= limit);
    const bool overlaps = covered == text.data() ? piece.data() == covered : piece.data() < covered;
    RC_ASSERT(overlaps);
    covered = piece.data() + piece.size();
  }
  RC_ASSERT(covered == text.data() + text.size());
}

}  // namespace
}  // namespace rowsight
