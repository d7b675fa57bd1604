#pragma once

#include <gmock/gmock.h>

#include <algorithm>

#include "reader/model_reader.h"
#include "support/scripted_model.h"
#include "util/files.h"

namespace rowsight {

using Texts = std::vector<std::string>;

inline bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

/// What a prompt asks about: its last text and the question that follows.
inline std::string subject_of(const std::string& prompt) {
  return prompt.substr(std::min(prompt.rfind("Text: "), prompt.size()));
}

/// Sentences that answer no question.
inline std::string filler(int sentences) {
  std::string text;
  for (int i = 0; i < sentences; ++i) text += "Nothing much happened all that morning. ";
  return text;
}

class ReaderTest : public testing::Test {
 protected:
  /// Makes the model give these odds for "Yes", or for quoting, by the text and question.
  void set_odds(const std::function<double(const std::string& subject)>& odds) {
    model.logprob = [odds](auto& prompt, auto& reply) {
      return reply == " Yes" || reply == " \"" ? odds(subject_of(prompt)) : 0.0;
    };
  }
  std::vector<Reading> read(const ReadTask& task, const Texts& texts) {
    return reader->read(task, texts, control);
  }
  Reading read_one(const ReadTask& task, const std::string& text) { return read(task, {text})[0]; }
  [[nodiscard]] std::ptrdiff_t prompts_with(const std::string& part) const {
    return std::ranges::count_if(model.prompts, [&](auto& prompt) { return has(prompt, part); });
  }
  void start_new_run() { reader = make_model_reader(model, cache.path()); }

  TempDir cache;
  ScriptedModel model;
  Control control;
  std::unique_ptr<Reader> reader = make_model_reader(model, cache.path());
};

}  // namespace rowsight
