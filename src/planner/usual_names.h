#pragma once

#include <optional>
#include <string>

#include "planner/advisor.h"

namespace rowsight {

/// A question in which a nickname or short form has given way to a value of the tables.
struct Renaming {
  std::string question;
  std::string note;  ///< Says what was taken for what.
  bool firm = false;
};

/// Asks the model for the usual form of the names that match nothing. Nothing if no reply is a
/// whole value. The grounding's words must have been classified.
std::optional<Renaming> use_usual_names(const Grounding& grounding, Advisor& advisor);

}  // namespace rowsight
