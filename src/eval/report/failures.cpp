#include <fmt/format.h>

#include <algorithm>

#include "eval/report/sections.h"
#include "util/text.h"

namespace rowsight {
namespace {

// The log has everything; these keep the page small enough to open.
constexpr std::size_t most_steps = 30;
constexpr std::size_t longest_text = 3000;
constexpr std::size_t longest_fact = 500;

/// A prompt's end holds the question, so its middle is what goes.
std::string both_ends(std::string_view text) {
  constexpr std::size_t beginning = longest_text / 5;
  if (text.size() <= longest_text) return std::string(text);
  auto end = text.substr(text.size() - (longest_text - beginning));
  while (!end.empty() && (end.front() & 0xC0) == 0x80) end.remove_prefix(1);
  return fmt::format("{}\n[the rest is in the log]\n…{}", abbreviate(text, beginning), end);
}

TextTable facts(const Attempt& attempt) {
  const auto& answer = attempt.answer;
  TextTable table{.header = {"Question", attempt.item.question}, .text_columns = 2};
  const auto add = [&](const char* name, const std::string& fact) {
    if (!fact.empty()) table.rows.push_back({name, abbreviate(fact, longest_fact)});
  };
  add("Tables", join(attempt.item.tables, ", "));
  add("Kind", attempt.item.kind);
  add("Gold", gold_text(attempt.item.gold));
  add("Error", attempt.error);
  if (!attempt.error.empty()) return table;
  const auto predicted = predicted_text(attempt.item.gold, answer);
  add("Reply", predicted.empty() ? answer.text : predicted);
  add("Confidence", fmt::format("{:.2f}", answer.confidence));
  add("Reading", answer.reading);
  add("SQL", answer.sql);
  for (const auto& other : answer.alternatives) add("Other reading", other.sql);
  for (const auto& notice : answer.notices) add("Notice", notice);
  if (const auto& judgement = attempt.judgement)
    add("Judge", fmt::format("{} of 5, by {}", judgement->grade, judgement->judge));
  return table;
}

void write_trace(Document& document, std::span<const TraceStep> trace) {
  for (const auto& step : trace.first(std::min(trace.size(), most_steps))) {
    document.begin_fold(fmt::format("{}: {} + {} tokens, {:.2f} s", step.kind, step.prompt_tokens,
                                    step.generated_tokens, step.seconds));
    if (!step.input.empty()) document.verbatim(both_ends(step.input));
    if (!step.output.empty()) document.verbatim(both_ends(step.output));
    document.end_fold();
  }
  if (trace.size() > most_steps)
    document.paragraph(fmt::format("The log has {} more steps.", trace.size() - most_steps));
}

}  // namespace

void write_failures(Document& document, const Comparison& comparison) {
  document.heading(3, "Failures");
  for (const auto& system : comparison.systems) {
    auto failed = system.attempts;
    std::erase_if(failed, [](const auto& scored) { return is_right(*scored.attempt); });
    document.begin_fold(
        fmt::format("{}: {} of {}", system.name, failed.size(), system.attempts.size()));
    for (const auto& [attempt, score] : failed) {
      document.begin_fold(
          fmt::format("{}, {}: {}", attempt->item.id, outcome(*attempt), attempt->item.question));
      document.table(facts(*attempt));
      write_trace(document, attempt->answer.trace);
      document.end_fold();
    }
    document.end_fold();
  }
}

}  // namespace rowsight
