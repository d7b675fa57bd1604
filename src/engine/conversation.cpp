#include "rowsight/conversation.h"

namespace rowsight {

struct Conversation::State {
  Engine& engine;
  std::shared_ptr<Tables> tables;
  std::string question;
};

Conversation::Conversation(Engine& engine, std::shared_ptr<Tables> tables)
    : state_(new State{engine, std::move(tables)}) {}
Conversation::Conversation(Conversation&&) noexcept = default;
Conversation& Conversation::operator=(Conversation&&) noexcept = default;
Conversation::~Conversation() = default;

Answer Conversation::ask(const std::string& question, const AskOptions& options, Control& control) {
  auto answer = state_->engine.ask(*state_->tables, question, options, control);
  adopt(question, answer);
  return answer;
}

Answer Conversation::sql(const std::string& query, const AskOptions& options, Control& control) {
  auto answer = state_->engine.sql(*state_->tables, query, options, control);
  adopt("", answer);
  return answer;
}

void Conversation::adopt(const std::string& question, const Answer& /*answer*/) {
  state_->question = question;
}

void Conversation::clear() { state_->question.clear(); }

const std::string& Conversation::question() const { return state_->question; }

}  // namespace rowsight
