#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace rowsight::authoring {

/// One line of reviews.jsonl.
using Decision = nlohmann::json;

inline constexpr std::array rating_names = {"clarity", "correctness", "complexity"};

/// What a question's reviewers have decided, in the order in which they came to it.
struct Decisions {
  std::vector<Decision> first;   ///< Each made before its reviewer saw the others'.
  std::vector<Decision> latest;  ///< These count.

  /// "open", "flagged", "disputed", "accepted", "corrected" or "discarded".
  [[nodiscard]] std::string state() const;
  /// The decision that more than half of the reviewers share; null if there is none.
  [[nodiscard]] const Decision* winner() const;
  [[nodiscard]] const Decision* by(const std::string& reviewer) const;
};

/// By the question's id. A last line that was cut short was never confirmed, and is passed over.
std::map<std::string, Decisions> read_decisions(const std::filesystem::path& file);

/// Checks what a reviewer sent about the question, and adds it to the file.
void add_decision(const std::filesystem::path& file, const nlohmann::json& sent,
                  const nlohmann::json& question);

}  // namespace rowsight::authoring
