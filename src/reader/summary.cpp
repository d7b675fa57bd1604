#include "reader/summary.h"

#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <set>
#include <unordered_set>

#include "reader/pace.h"
#include "reader/passages.h"
#include "util/number.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr int most_summary_tokens = 160;
/// Small models lose the middle of anything longer.
constexpr int most_group_tokens = 3000;

bool is_capitalised(std::string_view word) {
  return u_isupper(icu::UnicodeString::fromUTF8(word).char32At(0)) != 0;
}

/// Knows the words and numbers of the texts, and keeps invented ones out of a summary.
class FactCheck {
 public:
  FactCheck(Model& model, Control& control) : model_(model), control_(control) {}

  void learn(std::string_view text) {
    for (const auto word : word_spans(text)) words_.insert(fold(word));
    for (const auto& number : find_numbers(text)) numbers_.insert(number.value);
  }

  std::string supported_part(const Generation& summary) {
    auto sentences = sentences_of(summary.text);
    if (summary.truncated && sentences.size() > 1) sentences.pop_back();
    std::vector<std::string> kept;
    for (const auto sentence : sentences)
      if (std::ranges::find(kept, sentence) == kept.end() && supports(sentence))
        kept.emplace_back(sentence);
    return join(kept, " ");
  }

 private:
  bool supports(std::string_view sentence) {
    const auto words = word_spans(sentence);
    const auto known = [&](const NumberInText& number) {
      // "The first text" and "second, ..." only order the summary.
      const bool orders = number.ordinal && u_isalpha(sentence[number.offset]) != 0;
      return orders || numbers_.contains(number.value);
    };
    const auto suspect = [&](auto word) {
      return is_capitalised(word) && !words_.contains(fold(word));
    };
    return words.size() > 1 && std::ranges::all_of(find_numbers(sentence), known) &&
           std::none_of(words.begin() + 1, words.end(), suspect) &&
           !(suspect(words.front()) && may_be_name(words.front()));
  }

  /// A sentence's first word has a capital either way, so the model is asked.
  bool may_be_name(std::string_view word) {
    const ScoreRequest request{make_prompt("read/is_name", {{"word", std::string(word)}}),
                               {"Yes", "No"}};
    const auto scores = model_.score({&request, 1}, control_).front();
    return !scores.error.empty() || scores.logprobs[0] >= scores.logprobs[1];
  }

  Model& model_;
  Control& control_;
  std::unordered_set<std::string> words_;
  std::set<double> numbers_;
};

Prompt summary_prompt(const std::string& instruction, std::string_view group) {
  return make_prompt("read/summary", {{"instruction", instruction}, {"texts", std::string(group)}});
}

/// The texts as bulleted lists of at most `room` tokens each.
std::vector<std::string> group_texts(Model& model, std::span<const std::string> texts, int room) {
  const auto item = [](std::string_view text) { return "- " + std::string(text) + "\n"; };
  const auto fits = [&](std::string_view text) { return model.count_tokens(item(text)) <= room; };
  std::vector<std::string> groups;
  int used = room;
  for (const auto& text : texts) {
    if (trim(text).empty()) continue;
    for (const auto piece : pieces_of(trim(text), fits)) {
      const int tokens = model.count_tokens(item(piece));
      if (used + tokens > room) {
        groups.emplace_back();
        used = 0;
      }
      groups.back() += item(piece);
      used += tokens;
    }
  }
  return groups;
}

/// What is supported in each group's summary; nothing if the model failed on any.
std::optional<std::vector<std::string>> summarize_groups(Model& model,
                                                         const std::string& instruction,
                                                         std::span<const std::string> groups,
                                                         int max_tokens, FactCheck& facts,
                                                         Control& control) {
  const std::vector<std::string_view> views(groups.begin(), groups.end());
  std::vector<std::string> summaries;
  Pace pace("Summarising", views, control);
  for (auto chunk = pace.next(); !chunk.empty(); chunk = pace.next()) {
    std::vector<GenerateRequest> requests;
    for (const auto group : chunk)
      requests.push_back({.prompt = summary_prompt(instruction, group), .max_tokens = max_tokens});
    for (const auto& reply : model.generate(requests, control)) {
      if (!reply.error.empty()) return std::nullopt;
      if (auto part = facts.supported_part(reply); !part.empty())
        summaries.push_back(std::move(part));
    }
  }
  return summaries;
}

}  // namespace

std::optional<std::string> summarize_texts(Model& model, const std::string& instruction,
                                           std::span<const std::string> texts, Control& control) {
  constexpr int template_tokens = 64;
  constexpr int summaries_per_group = 4;  // At least, so that every round shrinks the pile.
  const int free_tokens = model.context_tokens() - template_tokens -
                          model.count_tokens(to_text(summary_prompt(instruction, "")));
  const int max_tokens = std::min(most_summary_tokens, free_tokens / (summaries_per_group + 1));
  if (max_tokens <= 0) return std::nullopt;
  const int room = std::min(most_group_tokens, free_tokens - max_tokens);

  FactCheck facts(model, control);
  for (const auto& text : texts) facts.learn(text);
  auto groups = group_texts(model, texts, room);
  while (true) {
    const auto summaries = summarize_groups(model, instruction, groups, max_tokens, facts, control);
    if (!summaries || summaries->empty()) return std::nullopt;
    if (summaries->size() == 1) return summaries->front();
    auto fewer = group_texts(model, *summaries, room);
    if (fewer.size() >= groups.size()) return std::nullopt;
    groups = std::move(fewer);
  }
}

}  // namespace rowsight
