#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace rowsight {

struct Message {
  std::string role;  ///< "system", "user" or "assistant".
  std::string text;  ///< Plain text: a control token spelt out here is never read as one.
  /// Byte offsets in `text`, which count on into `reply_start` if it follows. The model's state up
  /// to each is kept for prompts that begin the same way; at the very end, only in memory.
  std::vector<std::size_t> keep;
};

struct Prompt {
  std::vector<Message> messages;
  std::string reply_start;  ///< The reply is taken to begin with this.
};

using PromptValues = std::map<std::string, std::string>;

/// Fills the template `prompts/NAME.txt`. Lines `### system`, `### user` and `### assistant` open
/// messages, and a last assistant message becomes `reply_start`. `{{ key }}` takes a value, and
/// `{# keep #}` marks a `Message::keep` offset. Values are never read as template text.
Prompt make_prompt(std::string_view name, const PromptValues& values = {});

/// The prompt as a person would read it in a trace.
std::string to_text(const Prompt& prompt);

}  // namespace rowsight
