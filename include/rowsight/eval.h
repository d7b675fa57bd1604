#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "rowsight/engine.h"

namespace rowsight {

/// Which questions of each dataset to ask. The members apply in this order.
struct Selection {
  std::size_t every = 1;   ///< Keep one question in this many, in file order,
  std::size_t offset = 0;  ///< beginning with this one, counted from 0.
  /// Shell patterns for a question's id, table or kind. Empty keeps all.
  std::vector<std::string> only;
  std::vector<std::string> exclude;
  std::uint32_t seed = 0;  ///< Of the shuffle, which is the same on every machine.
  std::size_t skip = 0;    ///< Pass over this many shuffled questions,
  std::size_t sample = 0;  ///< then take this many. 0 takes all.
};

struct EvalOptions {
  /// Each is a path or a public dataset's name, with `:SPLIT` if wanted: "wikitq:test". With an
  /// experiment, each is `NAME=` and then such a text, in place of its dataset of that name.
  std::vector<std::string> datasets;
  /// None means `auto`. With an experiment, they run beside its own.
  std::vector<std::string> methods;
  /// A file that names datasets, methods and analyses, as docs/experiments.md describes.
  std::filesystem::path experiment;
  Selection selection;
  std::optional<double> scale;  ///< Multiplies the number of questions from each dataset.
  /// Give methods hierarchical tables as printed, instead of flattened for SQL.
  bool raw_layout = false;
  /// Continued if it exists. Empty means a name made from the settings, in the current folder.
  std::filesystem::path log;
  /// Questions in flight, each on its own table. More keeps a server busy, and makes every
  /// question's seconds include waiting.
  std::size_t parallel = 1;
};

/// Asks every selected question with every method, and returns the run log's path. Each answer is
/// on disk before `control` is told of it, so whatever stops the run, the same call resumes it.
std::filesystem::path evaluate(Engine& engine, const EvalOptions& options, Control& control);

/// Has the engine's model grade the log's answers against the gold ones, and adds the grades to
/// the log. It also sorts the answers into the classes that the log's experiment or `analyses`
/// need. What this model has done before is passed over.
void judge(Engine& engine, const std::filesystem::path& log, Control& control,
           const std::vector<std::string>& analyses = {});

struct Report {
  std::vector<std::filesystem::path> logs;
  std::string headline;  ///< The main table, for a terminal.
  std::string json;      ///< Its figures, as one object.
  std::string markdown;
  std::string html;  ///< One page that needs no other file.
};

/// Scores the logs' answers afresh. Needs neither a model nor the datasets. It opens with the
/// analyses of the logs' experiments, and then those that `analyses` names.
Report make_report(const std::vector<std::filesystem::path>& logs,
                   const std::vector<std::string>& analyses = {});

/// Writes `NAME.md` and `NAME.html`. An empty name puts them beside the first log: `run.jsonl`
/// gives `run.report.md`.
void save_report(const Report& report, std::filesystem::path name, Control& control);

}  // namespace rowsight
