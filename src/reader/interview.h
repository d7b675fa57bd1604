#pragma once

#include <string>
#include <string_view>

#include "model/model.h"
#include "reader/store.h"

namespace rowsight {

/// The model's state after a long text is saved for later questions. A short one is read afresh.
bool is_long(std::string_view text);

/// The two ways in which a reply may begin.
struct Choice {
  std::string_view wanted;
  std::string_view other;
  bool goes_on = false;  ///< The next call may go on to write the wanted reply.
};

/// How much likelier the wanted reply is than the other, as a natural logarithm. It is infinite
/// from an endpoint that names only one of them.
struct Odds {
  double value = 0;
  std::string error;
};

/// The model failed on something that all rows depend on. Those at hand fail with it.
class PreparationFailed : public Error {
 public:
  using Error::Error;
};

/// How one request talks to the model. All three arguments must outlive it.
class Interview {
 public:
  Interview(Model& model, ReadingStore& store, Control& control)
      : model_(model), store_(store), control_(control) {}

  [[nodiscard]] Model& model() const { return model_; }
  [[nodiscard]] Control& control() const { return control_; }

  /// The prompt, up to where the answer begins.
  [[nodiscard]] Prompt prompt(std::string_view text, const std::string& question) const;
  /// The same from the template `read/NAME`, which continues the examples.
  [[nodiscard]] Prompt prompt_from(const std::string& name, const PromptValues& values) const;

  std::vector<Odds> odds(std::span<const std::string_view> texts, const std::string& question,
                         Choice choice);
  /// Each answer, without its quotation marks. `must_quote` opens them for the model.
  std::vector<Generation> copy(std::span<const std::string_view> texts, const std::string& question,
                               int max_tokens, bool must_quote);
  /// The first few words on which the model would base this answer.
  Generation point(std::string_view text, const std::string& question, const std::string& answer);

  // These three prepare a question. Their results are stored, so that every row is measured against
  // the same ones in every run. They throw `PreparationFailed`.

  /// What the model writes after `read/NAME` about the question, up to `stop`.
  std::string rewrite(const std::string& name, const std::string& question,
                      const std::string& stop);
  /// The odds for made-up texts, whose right answers are known.
  std::vector<double> anchors(std::span<const std::string> texts, const std::string& question,
                              Choice choice);
  /// The log-probability of each continuation, for a request about a made-up text.
  std::vector<double> anchor(const ScoreRequest& request);

 private:
  Model& model_;
  ReadingStore& store_;
  Control& control_;
};

/// The key under which the store keeps a task. It changes with the model and with any prompt.
Digest task_key(Model& model, std::vector<std::string> task);

/// The probability that goes with log-odds.
double chance_from(double odds);

}  // namespace rowsight
