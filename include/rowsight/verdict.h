#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rowsight/value.h"

namespace rowsight {

/// What an `ai_*` call asks about each text.
struct RowQuestion {
  /// "ai_filter", which also stands for `ai_score`; "ai_classify", "ai_extract" or "ai_number".
  std::string function = "ai_filter";
  std::string question;             ///< Empty for `ai_classify`.
  std::vector<std::string> labels;  ///< For `ai_classify`.
  auto operator<=>(const RowQuestion&) const = default;
};

/// What one text was taken to say.
struct Verdict {
  enum class Origin : std::uint8_t { read, recalled, corrected };

  RowQuestion asked;
  std::string text;
  Value value;           ///< A boolean, label, span or number; NULL if the text does not say.
  double certainty = 0;  ///< The model's, in its own verdict; 0 if it gave none.
  Origin origin = Origin::read;
};

}  // namespace rowsight
