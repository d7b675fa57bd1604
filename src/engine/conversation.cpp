#include "rowsight/conversation.h"

#include "methods/follow_up/follow_up.h"

namespace rowsight {

struct Conversation::State {
  Engine& engine;
  std::shared_ptr<Tables> tables;
  Thread thread;
};

Conversation::Conversation(Engine& engine, std::shared_ptr<Tables> tables)
    : state_(new State{engine, std::move(tables)}) {}
Conversation::Conversation(Conversation&&) noexcept = default;
Conversation& Conversation::operator=(Conversation&&) noexcept = default;
Conversation::~Conversation() = default;

Answer Conversation::ask(const std::string& question, const AskOptions& options, Control& control) {
  const auto method = find_method(options.method);
  auto thread = state_->thread;
  auto answer = state_->engine.ask_by(
      [&](MethodContext& context, const std::string& words) {
        return answer_in_thread(context, words, method, thread);
      },
      *state_->tables, question, options, control);
  state_->thread = std::move(thread);
  return answer;
}

Answer Conversation::sql(const std::string& query, const AskOptions& options, Control& control) {
  auto answer = state_->engine.sql(*state_->tables, query, options, control);
  adopt("", answer);
  return answer;
}

void Conversation::adopt(const std::string& question, const Answer& answer) {
  state_->thread = Thread(question, answer);
}

void Conversation::clear() { state_->thread = {}; }

const std::string& Conversation::question() const {
  static const std::string none;
  return state_->thread.stuck ? none : state_->thread.question;
}

}  // namespace rowsight
