#include "model/prompt.h"

#include <inja/inja.hpp>

#include "util/resources.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::string_view role_mark = "\n### ";
constexpr std::string_view keep_mark = "{# keep #}";

Message fill(std::string_view section, const inja::json& values) {
  const auto role_end = std::min(section.find('\n'), section.size());
  Message message{.role = std::string(section.substr(0, role_end))};
  section.remove_prefix(std::min(role_end + 1, section.size()));
  inja::Environment templates;
  templates.set_line_statement("#%#");
  for (const auto& piece : split(section, keep_mark)) {
    message.text += templates.render(piece, values);
    message.keep.push_back(message.text.size());
  }
  message.keep.pop_back();
  return message;
}

}  // namespace

Prompt make_prompt(std::string_view name, const PromptValues& values) {
  const auto source = "\n" + std::string(trim(resource("prompts/" + std::string(name) + ".txt")));
  const inja::json data = values;
  const auto sections = split(source, role_mark);
  Prompt prompt;
  // What stands before the first message is the template's own description.
  for (std::size_t i = 1; i < sections.size(); ++i)
    prompt.messages.push_back(fill(sections[i], data));
  if (!prompt.messages.empty() && prompt.messages.back().role == "assistant") {
    auto reply = std::move(prompt.messages.back());
    prompt.messages.pop_back();
    prompt.reply_start = std::move(reply.text);
    for (const auto offset : reply.keep) {
      auto& last = prompt.messages.at(prompt.messages.size() - 1);
      last.keep.push_back(last.text.size() + offset);
    }
  }
  return prompt;
}

std::string to_text(const Prompt& prompt) {
  std::string text;
  for (const auto& message : prompt.messages)
    text += "### " + message.role + "\n" + message.text + "\n";
  return text + "### assistant\n" + prompt.reply_start;
}

}  // namespace rowsight
