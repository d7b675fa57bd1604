#pragma once

#include <memory>
#include <string>

#include "rowsight/engine.h"

namespace rowsight {

/// Questions about the same tables, each of which may build on the one before: "and in 2018?",
/// "only the top three", "show those rows". One thread at a time may use it, and the engine must
/// outlive it. A call that throws leaves it as it was.
class Conversation {
 public:
  Conversation(Engine& engine, std::shared_ptr<Tables> tables);
  Conversation(Conversation&&) noexcept;
  Conversation& operator=(Conversation&&) noexcept;
  ~Conversation();

  /// As `Engine::ask`. A follow-up's `reading` opens with "Follow-up:" and what it was taken to
  /// ask. One that cannot be resolved is `unanswerable`, and the next builds on the turn before.
  Answer ask(const std::string& question, const AskOptions& options, Control& control);
  /// As `Engine::sql`. Follow-ups then build on this query.
  Answer sql(const std::string& query, const AskOptions& options, Control& control);

  /// Makes follow-ups build on `answer`, of which `sql`, `result` and `status` count: one whose
  /// reading the user picked, whose SQL they edited, or that was given earlier. `question` is the
  /// stand-alone question that it answers, or empty if there is none.
  void adopt(const std::string& question, const Answer& answer);
  /// Makes the next question a fresh one.
  void clear();

  /// What the last call of `ask` was taken to ask, in words that need no earlier turn; empty if
  /// there are none, as after `sql` or a follow-up that was not resolved.
  [[nodiscard]] const std::string& question() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rowsight
