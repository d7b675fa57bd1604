#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rowsight/answer.h"
#include "rowsight/arrow.h"
#include "rowsight/control.h"
#include "rowsight/description.h"
#include "rowsight/model_options.h"
#include "rowsight/shortcuts.h"
#include "rowsight/source.h"
#include "rowsight/verdict.h"

namespace rowsight {

class Model;
struct MethodContext;

/// A Ray cluster that reads rows, and answers the questions of `evaluate`, in this process's stead.
struct RayOptions {
  /// As `ray.init` takes it: "auto" or "HOST:PORT". Empty means no cluster.
  std::string address;
  /// A Python that has rowsight[ray]. Empty means `$ROWSIGHT_PYTHON`, or else python3.
  std::string python;
};

struct EngineOptions {
  ModelOptions model;
  /// Holds everything derived from tables. Empty means the user's cache folder.
  std::filesystem::path cache_dir;
  /// For `Shortcuts`; named as `ModelOptions::model`, and always run in this process. Empty means
  /// the default.
  std::string embedding_model;
  /// Holds what users made and no cache could make again: `Corrections` and `SavedQuestions`.
  /// Empty means the user's config folder.
  std::filesystem::path data_dir;
  RayOptions ray;
};

/// When one is reached, reading stops: the answer is unsure, and a notice gives its bounds.
/// Readings that are already cached are free.
struct ReadLimits {
  std::optional<std::int64_t> rows;
  /// Checked between batches, as is `seconds`, so the batch that passes the limit is finished.
  std::optional<std::int64_t> tokens;
  /// Also limits the computing in one SQL statement, which otherwise gets two minutes.
  std::optional<double> seconds;
};

struct AskOptions {
  std::string method = "auto";
  bool trace = false;
  bool evidence = true;  ///< `sql` is faster without it.
  ReadLimits limits;
  Shortcuts shortcuts;
  bool corrections = true;  ///< Whether the user's verdicts replace the model's.
  /// Is told of each verdict when it is read and whenever it is looked up, on the caller's thread.
  std::function<void(const Verdict&)> on_verdict;
};

/// A method could not answer, with what it had spent and done by then.
class MethodFailed : public Error {
 public:
  MethodFailed(const std::string& message, Usage usage, std::vector<TraceStep> trace)
      : Error(message), usage(std::move(usage)), trace(std::move(trace)) {}

  Usage usage;
  std::vector<TraceStep> trace;
};

/// Tables loaded together, which can be asked about any number of times.
class Tables;

/// Owns the model, which is loaded on first need and then kept. Calls may come from several
/// threads. They share the model batch by batch, the one that has used it least going first, and
/// those on the same `Tables` compute while the others read. Every failure is thrown as an `Error`.
class Engine {
 public:
  explicit Engine(EngineOptions options);
  /// Uses the caller's models in place of those that `options` names.
  Engine(EngineOptions options, std::shared_ptr<Model> model,
         std::shared_ptr<Model> embedder = nullptr);
  ~Engine();

  std::shared_ptr<Tables> load(const std::vector<Source>& sources, const LoadOptions& options,
                               Control& control);
  /// As `load`. An Arrow table is read to its end, into a file that lasts as long as the result.
  std::shared_ptr<Tables> load_with_arrow(
      const std::vector<std::variant<Source, ArrowTable>>& inputs, const LoadOptions& options,
      Control& control);
  std::vector<TableDescription> describe(Tables& tables);
  Answer ask(Tables& tables, const std::string& question, const AskOptions& options,
             Control& control);
  Answer sql(Tables& tables, const std::string& query, const AskOptions& options, Control& control);

  /// Opens the model if no call has yet. It lives as long as the engine.
  Model& model(Control& control);
  /// The same for the embedding model.
  Model& embedder(Control& control);
  [[nodiscard]] const ModelOptions& model_options() const;
  /// As given, but with `data_dir` filled in.
  [[nodiscard]] const EngineOptions& options() const;

 private:
  friend class Conversation;
  Answer ask_by(const std::function<Answer(MethodContext&, const std::string&)>& method,
                Tables& tables, const std::string& question, const AskOptions& options,
                Control& control);

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rowsight
