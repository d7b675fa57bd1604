#pragma once

#include <memory>

#include "methods/papers/parts/settings.h"
#include "methods/papers/parts/tables.h"
#include "model/prompt.h"
#include "rowsight/answer.h"
#include "rowsight/error.h"
#include "util/text.h"

namespace rowsight {
struct Chart;
struct MethodContext;
class Model;
}  // namespace rowsight

namespace rowsight::papers {

/// What the model wrote cannot be used. Many methods have a way on from that.
class StepFailed : public Error {
 public:
  using Error::Error;
};

/// Where a reply ends: with the model's turn, its line, its JSON object or its query.
enum class Form : std::uint8_t { prose, line, json, sql };

struct Call {
  Prompt prompt;
  Form form = Form::prose;
  double temperature = 0;
  std::size_t samples = 1;   ///< The setting `samples` may lower it.
  std::size_t tokens = 512;  ///< The setting `tokens` replaces it.
  std::uint32_t seed = 0;
  bool cached = false;  ///< Keeps its one sample for other questions and runs.
  std::string role;     ///< The main model answers unless the user has given this role another.
  std::string picture;  ///< From `Job::draw`. The vision model answers.
};

struct Reply {
  std::string text;  ///< With the prompt's `reply_start`.
  bool truncated = false;
  std::int64_t tokens = 0;  ///< Thinking included.
};

/// The sections of `prompts/methods/NAME.txt`, by their headings.
PromptValues prompt_parts(const std::string& name);

/// One method's work on one question: its way to the model, to SQL and to the trace.
class Job {
 public:
  /// Throws unless exactly one table is loaded.
  Job(MethodContext& context, const Settings& settings, std::string question);

  const Settings& settings;
  const std::string question;
  const bool is_claim;  ///< The question begins "True or false".
  const Grid table;     ///< With its total rows.

  /// Fills `prompts/methods/NAME.txt`, which may also use the question and `parts.txt`, and keeps
  /// as many of its demonstrations as the setting `shots` allows.
  [[nodiscard]] Prompt prompt(const std::string& name, PromptValues values) const;
  /// Renders a table for a prompt, and counts its rows as read.
  std::string show(std::string (*rendering)(const Grid&), const Grid& shown);
  void count_as_read(const Grid& shown) { rows_shown_ = std::max(rows_shown_, shown.rows.size()); }
  /// The first rows, with a notice if there are more.
  Grid at_most(std::size_t rows, const Grid& whole);

  /// Whether there is a vision model.
  [[nodiscard]] bool can_see() const;
  /// The chart as a PNG.
  std::string draw(const Chart& chart);

  /// All samples of all calls, in as few batches as their models allow. Throws if a prompt does not
  /// fit the context.
  std::vector<Reply> ask_all(const std::vector<Call>& calls);
  Reply ask(const Call& call) { return ask_all({call}).at(0); }
  /// The samples that were not cut off.
  Texts sample(const Call& call);
  /// Throws `StepFailed`, naming the limit, if the reply was cut off.
  [[nodiscard]] std::string finished(const Reply& reply) const;
  [[nodiscard]] std::size_t count_tokens(const std::string& text) const;
  /// Drops demonstrations until the context holds the prompt and its longest reply.
  [[nodiscard]] Call fitted(Call call) const;

  /// Runs guarded SQL on `source`, which is called `t` and gains a first column `row_id`, from 0.
  /// Throws `StepFailed` if the query is refused or fails.
  Rows run(const Grid& source, const std::string& sql, double seconds = 120);
  /// As `run`, but gives nothing on a failure.
  std::optional<Rows> try_run(const Grid& source, const std::string& sql);
  /// The CREATE TABLE statement for what `run` sees, and the rows of `sample` as comments.
  std::string schema(const Grid& source, const Grid& sample);
  /// The value under `key` in the JSON object, or the items of a list. Empty if there is none.
  Texts json_field(const std::string& object, const std::string& key);

  void trace(const std::string& kind, const std::string& input, const std::string& output);
  void notice(const std::string& text);
  /// Runs the method, and adds the notices and the counts of rows, calls and samples.
  Answer complete(Answer (*method)(Job&));

 private:
  struct Scratch;
  static Grid read_table(MethodContext& context);
  Scratch& loaded(const Grid& source);
  /// Null for the main model.
  std::shared_ptr<Model> player(const Call& call);
  std::vector<Reply> ask_model(Model* player, std::span<const Call> calls);

  MethodContext& context_;
  std::shared_ptr<Scratch> scratch_;  ///< The table that SQL last ran on.
  Texts notices_;
  std::size_t rows_shown_ = 0;
  std::size_t calls_ = 0;
  std::size_t samples_ = 0;
};

}  // namespace rowsight::papers
