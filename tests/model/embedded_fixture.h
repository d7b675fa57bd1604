#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <numeric>
#include <optional>

#include "model/embedded.h"
#include "model/embedded/runner.h"
#include "model/embedded/vocabulary.h"
#include "model/embedded/weights.h"
#include "support/tiny_model.h"
#include "util/files.h"

namespace rowsight::embedded {

/// Sets an environment variable while it lives.
class Setting {
 public:
  Setting(const char* name, const std::string& value) : name_(name), before_(environment(name)) {
    setenv(name, value.c_str(), 1);
  }
  ~Setting() { before_.empty() ? unsetenv(name_) : setenv(name_, before_.c_str(), 1); }

 private:
  const char* name_;
  std::string before_;
};

/// llama.cpp used in the plainest way: one whole text, from nothing, with no sharing.
class Oracle {
 public:
  explicit Oracle(const std::filesystem::path& file)
      : weights_(load_weights(file)), vocabulary_(*weights_) {
    auto params = llama_context_default_params();
    params.n_ctx = params.n_batch = TinyModel::context_tokens;
    runner_.emplace(*weights_, params, 1);
  }

  struct Reading {
    double logprob = 0;
    double regret = 0;  ///< The most by which a token trailed the likeliest one.
  };

  Reading read(const Prompt& prompt, const std::string& reply) {
    std::string text = "<s>";
    for (const auto& message : prompt.messages)
      text += "<|im_start|>" + message.role + "\n" + message.text + "<|im_end|>\n";
    text += "<|im_start|>assistant\n<think></think>" + prompt.reply_start;
    const auto tokens = vocabulary_.with_markup(text + reply);
    const auto start = common_length(vocabulary_.with_markup(text), tokens);
    compute(tokens, start - 1);
    Reading reading;
    const auto words = llama_vocab_n_tokens(llama_model_get_vocab(weights_.get()));
    for (auto i = start; i < tokens.size(); ++i) {
      const float* logits = llama_get_logits_ith(runner_->context(), static_cast<int>(i) - 1);
      const auto add = [](double sum, double logit) { return sum + std::exp(logit); };
      const double chosen = logits[tokens[i]];
      reading.logprob += chosen - std::log(std::accumulate(logits, logits + words, 0.0, add));
      reading.regret = std::max(reading.regret, *std::max_element(logits, logits + words) - chosen);
    }
    return reading;
  }

 private:
  void compute(const Tokens& tokens, std::size_t logits_from) {
    llama_memory_clear(runner_->memory(), true);
    runner_->start_batch();
    for (std::size_t i = 0; i < tokens.size(); ++i) runner_->add(tokens[i], i, 0, i >= logits_from);
    runner_->compute(Control());
  }

  llama_model_ptr weights_;
  Vocabulary vocabulary_;
  std::optional<Runner> runner_;
};

/// A tiny model in a folder of its own.
class TinyModelTest : public testing::Test {
 protected:
  /// The cache holds 16-bit numbers, and sums are taken in different orders.
  static constexpr double rounding = 0.05;

  explicit TinyModelTest(const std::string& architecture = "llama")
      : file(TinyModel(architecture).write(dir.path() / "tiny.gguf")) {}

  /// As a new process would.
  std::shared_ptr<Model> open() {
    return open_embedded(
        {.file = file, .state_dir = states, .converted_dir = copies, .threads = 1});
  }

  std::string letters(std::size_t count, unsigned kinds = 16) {
    std::string text;
    while (text.size() < count) text += static_cast<char>('a' + random() % kinds);
    return text;
  }

  /// The state after `kept` is to be kept.
  static Prompt ask(const std::string& kept, const std::string& rest) {
    return {{{"system", "Be brief."}, {"user", kept + rest, {kept.size()}}}};
  }
  static Prompt ask(const std::string& text) { return {{{"user", text}}}; }

  /// Checks every score against the oracle, and gives the number of tokens computed.
  std::int64_t score_and_check(Model& model, const std::vector<ScoreRequest>& requests,
                               double tolerance = rounding) {
    const auto results = model.score(requests, control);
    Oracle oracle(file);
    std::int64_t tokens = 0;
    for (std::size_t i = 0; i < requests.size(); ++i) {
      std::vector<double> expected;
      for (const auto& text : requests[i].continuations)
        expected.push_back(oracle.read(requests[i].prompt, text).logprob);
      EXPECT_THAT(results.at(i).logprobs,
                  testing::Pointwise(testing::DoubleNear(tolerance), expected))
          << "request " << i;
      tokens += results[i].tokens.prompt;
    }
    return tokens;
  }

  TempDir dir;
  std::filesystem::path file;
  std::filesystem::path states = dir.path() / "states";
  std::filesystem::path copies = dir.path() / "int8";
  Control control;
  std::mt19937 random{7};  // NOLINT(bugprone-random-generator-seed)
};

}  // namespace rowsight::embedded
