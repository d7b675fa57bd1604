#pragma once

#include <map>
#include <string>

#include "methods/method.h"

namespace rowsight {

/// What a conversation remembers. Each follow-up starts from the last query, so nothing fades.
struct Thread {
  Thread() = default;
  /// One that goes on from the answer.
  Thread(std::string asked, const Answer& answer);

  std::string question;  ///< The last one, in words that stand alone.
  std::string sql;
  Rows result;  ///< Its first rows.
  bool unsure = false;
  bool stuck = false;     ///< A follow-up has come since, and was not resolved.
  bool narrated = false;  ///< The answer was more than its rows, or was not found.

  std::string opening;      ///< The question that began it.
  std::string figure;       ///< The latest aggregate that measured a column, as SQL,
  std::string figure_name;  ///< and its name.
  std::map<std::string, std::string> glossary;  ///< Words for parts of `sql`.
};

/// Answers a follow-up from the thread, and any other question with `method`. Moves the thread on,
/// except past a follow-up that cannot be resolved.
Answer answer_in_thread(MethodContext& context, const std::string& question, const Method& method,
                        Thread& thread);

}  // namespace rowsight
