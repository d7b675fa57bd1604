#include "reader/prompts.h"

#include "util/resources.h"

namespace rowsight {

bool is_long(std::string_view text) {
  constexpr std::size_t most_short_bytes = 500;
  return text.size() > most_short_bytes;
}

Prompt reading_prompt(const std::string& name, std::string_view text, PromptValues values) {
  values["text"] = text;
  if (!is_long(text)) return make_prompt("read/" + name + "_short", values);
  auto prompt = make_prompt("read/long", values);
  auto question = make_prompt("read/" + name + "_long", values);
  prompt.messages.back().text += question.messages.front().text;
  prompt.reply_start = std::move(question.reply_start);
  return prompt;
}

std::string prompts_version() {
  std::string all;
  for (const std::string name : {"long", "verdict_short", "verdict_long", "span_short", "span_long",
                                 "label_short", "label_long", "summary", "is_name"})
    all += resource("prompts/read/" + name + ".txt");
  return all;
}

std::string as_reply(const Prompt& prompt, std::string_view word) {
  return (prompt.reply_start.empty() ? "" : " ") + std::string(word);
}

}  // namespace rowsight
