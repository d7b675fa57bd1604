#pragma once

#include <llama.h>

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "model/prompt.h"

struct common_chat_templates;

namespace rowsight::embedded {

/// How a model sets its thinking apart from its reply.
struct ThinkingTags {
  std::string open = "<think>";
  std::vector<std::string> close = {"</think>"};
  bool opened_by_prompt = false;
};

/// What the template makes of one series of roles: its own text, with gaps for the messages.
struct ChatLayout {
  struct Gap {
    std::string before;
    std::size_t message;
    bool trimmed;  ///< The template removes white space around the message.
  };
  std::vector<Gap> gaps;
  std::string ending;
  ThinkingTags thinking;
};

/// The model's Jinja chat template. It is run once per series of roles and never sees users' text.
class ChatTemplate {
 public:
  explicit ChatTemplate(const llama_model& model);

  const ChatLayout& layout(const std::vector<Message>& messages, bool thinking);

 private:
  using Roles = std::vector<std::string>;
  [[nodiscard]] ChatLayout render(const Roles& roles, bool thinking) const;

  std::shared_ptr<common_chat_templates> templates_;
  std::map<std::pair<Roles, bool>, ChatLayout> layouts_;
};

}  // namespace rowsight::embedded
