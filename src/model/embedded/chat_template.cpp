#include "model/embedded/chat_template.h"

#include <chat.h>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "rowsight/error.h"
#include "util/text.h"

namespace rowsight::embedded {
namespace {

constexpr std::string_view gap_mark = "@@gap@@";
// Surrounds each stand-in message. Its absence from the result shows that the template trims.
constexpr char padding = '\t';
// Some templates state the date, which would change replies and void saved states every day.
constexpr std::chrono::sys_days fixed_date = std::chrono::year(2025) / 6 / 15;

[[noreturn]] void fail(std::string_view cause) {
  throw Error(
      fmt::format("The model's chat template does not work ({}); name another model with --model.",
                  abbreviate(replace_all(trim(cause), "\n", " "), 200)));
}

/// The rendered text alternates between the template's own text and numbers of messages.
ChatLayout find_gaps(const std::string& rendered) {
  auto pieces = split(rendered, gap_mark);
  ChatLayout layout;
  for (std::size_t i = 0; i + 2 < pieces.size(); i += 2) {
    auto& before = pieces[i];
    auto& after = pieces[i + 2];
    const bool padded = before.ends_with(padding) && after.starts_with(padding);
    if (before.ends_with(padding)) before.pop_back();
    if (after.starts_with(padding)) after.erase(0, 1);
    layout.gaps.push_back({before, std::stoul(pieces[i + 1]), !padded});
  }
  layout.ending = pieces.back();
  return layout;
}

void settle_thinking(ChatLayout& layout, const common_chat_params& params, bool thinking) {
  auto& tags = layout.thinking;
  if (!trim(params.thinking_start_tag).empty() && !params.thinking_end_tags.empty()) {
    tags.open = trim(params.thinking_start_tag);
    tags.close.clear();
    for (const auto& tag : params.thinking_end_tags) tags.close.emplace_back(trim(tag));
  }
  if (!trim(layout.ending).ends_with(tags.open)) return;
  if (thinking)
    tags.opened_by_prompt = true;
  else
    layout.ending += "\n" + tags.close.front() + "\n\n";  // This template has no switch.
}

}  // namespace

ChatTemplate::ChatTemplate(const llama_model& model) {
  try {
    templates_ = common_chat_templates_init(&model, "");
  } catch (const std::exception& error) {
    fail(error.what());
  }
}

const ChatLayout& ChatTemplate::layout(const std::vector<Message>& messages, bool thinking) {
  std::pair<Roles, bool> key{{}, thinking};
  for (const auto& message : messages) key.first.push_back(message.role);
  auto found = layouts_.find(key);
  if (found == layouts_.end()) found = layouts_.emplace(key, render(key.first, thinking)).first;
  return found->second;
}

ChatLayout ChatTemplate::render(const Roles& roles, bool thinking) const {
  common_chat_templates_inputs inputs;
  inputs.enable_thinking = thinking;
  inputs.now = fixed_date;
  for (std::size_t i = 0; i < roles.size(); ++i) {
    auto& message = inputs.messages.emplace_back();
    message.role = roles[i];
    message.content = fmt::format("{0}{1}{2}{1}{0}", padding, gap_mark, i);
  }
  common_chat_params params;
  try {
    params = common_chat_templates_apply(templates_.get(), inputs);
  } catch (const std::exception& error) {
    fail(error.what());
  }
  auto layout = find_gaps(params.prompt.str());
  for (std::size_t i = 0; i < roles.size(); ++i)
    if (std::ranges::count(layout.gaps, i, &ChatLayout::Gap::message) == 0)
      fail(fmt::format("it leaves out the {} message", roles[i]));
  settle_thinking(layout, params, thinking);
  return layout;
}

}  // namespace rowsight::embedded
