#pragma once

#include <nlohmann/json.hpp>

#include "authoring/question.h"
#include "authoring/sample.h"
#include "model/model.h"
#include "rowsight/authoring.h"

namespace rowsight::authoring {

/// Titled tables of figures, each a list of rows with the same keys.
using Figures = nlohmann::ordered_json;

/// The sizes of a benchmark's tables and texts.
class Sizes {
 public:
  void add(const Sample& sample, Model& model);
  /// RUST-BENCH's tables 2, 3 and 6.
  [[nodiscard]] Figures figures(const Pool& pool) const;

 private:
  std::vector<double> rows_, columns_, tokens_, passage_tokens_, passage_sentences_;
};

/// With one decimal; 0 of 0 is 0.
double percentage(double part, double whole);

/// Writes the figures as Markdown to the file, and gives them for a terminal and as JSON.
Statistics publish(const Figures& figures, const std::string& title,
                   const std::filesystem::path& file);

}  // namespace rowsight::authoring
