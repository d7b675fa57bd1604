#include "reader/fixture.h"

namespace rowsight {
namespace {

class Summary : public ReaderTest {
 protected:
  std::optional<std::string> summarize(const Texts& texts) {
    return reader->summarize("What went wrong?", texts, control);
  }
};

TEST_F(Summary, DropsInventedNumbersAndNames) {
  model.reply = [](auto&) {
    return "Parcels took 12 days. About 40% were lost. They blame Hermes. Olga waited first. Boris "
           "left.";
  };
  model.logprob = [](auto& prompt, auto& reply) {
    return (reply == "Yes") == has(prompt, "Boris") ? 0.0 : -3.0;
  };
  EXPECT_EQ(summarize({"It took twelve days.", "olga is still waiting"}),
            "Parcels took 12 days. Olga waited first.");
}

TEST_F(Summary, ReadsEveryTextWhenTheyDoNotFitTogether) {
  model.context = 600;
  model.reply = [](auto&) { return "Orders were late."; };
  model.fault = [&](auto& prompt) { return model.count_tokens(prompt) > 600 ? "too long" : ""; };
  Texts texts = {filler(100) + "The very end."};
  for (int i = 0; i < 300; ++i)
    texts.push_back("Orders like #" + std::to_string(i) + " came late.");
  EXPECT_EQ(summarize(texts), "Orders were late.");
  EXPECT_GE(prompts_with("The very end."), 1);
  for (std::size_t i = 1; i < texts.size(); ++i) EXPECT_EQ(prompts_with(texts[i]), 1);
}

TEST_F(Summary, IsKeptBetweenRuns) {
  model.reply = [](auto&) { return "Orders were late."; };
  summarize({"Orders came late."});
  start_new_run();
  EXPECT_EQ(summarize({"Orders came late."}), "Orders were late.");
  EXPECT_EQ(model.prompts.size(), 1);
}

TEST_F(Summary, IsNothingWithoutTextsOrWhenTheModelFails) {
  EXPECT_EQ(summarize({"", " "}), std::nullopt);
  model.fault = [](auto&) { return "timed out"; };
  EXPECT_EQ(summarize({"Late."}), std::nullopt);
}

}  // namespace
}  // namespace rowsight
