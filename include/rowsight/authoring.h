#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "rowsight/engine.h"

namespace rowsight {

struct GenerateOptions {
  std::string records;  ///< A file with one table, as `Engine::load` takes it.
  LoadOptions load;
  std::filesystem::path out;  ///< A new or empty folder, or one that the same call has begun.
  std::size_t questions = 100;
  std::uint32_t seed = 0;
  /// The rows of a table share their values in one entry's columns, which commas separate. Empty
  /// means each category in turn, and none.
  std::vector<std::string> group_by;
  /// Also makes each table's structured and unstructured variants. The model reads every row.
  bool variants = false;
  /// Questions whose answers become further columns of the structured variant.
  std::vector<std::string> facts;
};

/// The same figures for people and for programs.
struct Statistics {
  std::string text;
  std::string json;
};

/// Makes a benchmark in `options.out`, as docs/benchmarks.md describes it. Whatever stops the
/// call, the same call resumes it. A finished benchmark's questions are never changed.
Statistics generate(Engine& engine, const GenerateOptions& options, Control& control);

}  // namespace rowsight
