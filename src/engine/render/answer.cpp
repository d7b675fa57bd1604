#include <fmt/format.h>

#include <algorithm>

#include "engine/render/terminal.h"
#include "methods/method.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t most_shown_evidence = 10;
constexpr std::size_t label_width = 10;
constexpr std::size_t widest_plain_quote = 300;

/// The label, and beside it the text's lines. Empty if the text is.
std::string section(const std::string& label, std::string_view text, const Style& style) {
  if (text.empty()) return "";
  const auto indented =
      replace_all(printable(trim(text)), "\n", "\n" + std::string(label_width, ' '));
  return dim(fmt::format("{:{}}", label, label_width), style) + indented + "\n";
}

/// A section that is wrapped to the terminal. SQL is not, so that it can be copied.
std::string prose(const std::string& label, std::string_view text, const Style& style) {
  if (style.width <= 2 * label_width) return section(label, text, style);
  return section(label, wrap(printable(text), style.width - label_width), style);
}

std::string evidence_lines(std::span<const Evidence> evidence, const Style& style) {
  const auto shown = evidence.first(std::min(evidence.size(), most_shown_evidence));
  const auto width = style.width > 2 * label_width ? style.width - label_width : widest_plain_quote;
  std::size_t digits = 1;
  for (const auto& row : shown) digits = std::max(digits, std::to_string(row.source_row).size());
  std::string lines;
  for (const auto& row : shown) {
    const auto line =
        fmt::format("{} row {:<{}}  {}: {}", row.source_file.empty() ? row.table : row.source_file,
                    row.source_row, digits, row.column, row.quote);
    lines += fit(one_line(line), width) + "\n";
  }
  if (shown.size() < evidence.size())
    lines += fmt::format("… and {} more, which --json lists", evidence.size() - shown.size());
  return lines;
}

std::string alternative_lines(const Alternative& other) {
  const auto result = other.result.columns.empty() ? "" : " → " + answer_text(other.result);
  return fmt::format("{}{} ({:.0f}%)\n{}", other.reading, result, 100 * other.confidence,
                     other.sql);
}

std::string duration(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s", seconds);
  if (seconds < 90 * 60) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

std::string render_answer(const Answer& answer, const Style& style) {
  const auto* prefix = answer.status == Status::unsure ? "Unsure. Best guess: " : "";
  auto text = bold(prefix + printable(answer.text), style) + "\n";
  if (answer.result.rows.size() > 1 ||
      (!answer.result.rows.empty() && answer.result.columns.size() > 1))
    text += "\n" + render_rows(answer.result, style);
  auto details = prose("Reading", answer.reading, style) + section("SQL", answer.sql, style) +
                 section("Rows", evidence_lines(answer.evidence, style), style);
  if (answer.status != Status::answered)
    for (const auto& other : answer.alternatives)
      details += section("Or", alternative_lines(other), style);
  for (const auto& notice : answer.notices) details += prose("Note", notice, style);
  return details.empty() ? text : text + "\n" + details;
}

std::string render_notices(std::span<const std::string> notices) {
  std::string text;
  for (const auto& notice : notices) text += "Note: " + one_line(notice) + "\n";
  return text;
}

std::string render_caveats(const Answer& answer) {
  auto text = render_notices(answer.notices);
  if (answer.status == Status::unsure) return "Unsure: this result is a best guess.\n" + text;
  return answer.status == Status::unanswerable ? printable(answer.text) + "\n" + text : text;
}

std::string render_trace(std::span<const TraceStep> trace) {
  std::string text;
  for (const auto& step : trace) {
    text +=
        fmt::format("── {} ({} + {} tokens, {:.2f} s)\n{}\n→ {}\n\n", step.kind, step.prompt_tokens,
                    step.generated_tokens, step.seconds, step.input, step.output);
  }
  return printable(text);
}

std::string render_usage(const Usage& usage) {
  if (usage.calls == 0) return "";
  const auto rows = usage.rows_read > 0 ? counted(usage.rows_read, "row") + " read, " : "";
  return fmt::format("{}: {}{}, {:.1f} s\n", one_line(usage.model), rows,
                     counted(usage.prompt_tokens + usage.generated_tokens, "token"), usage.seconds);
}

std::string render_bytes(std::int64_t bytes) {
  const auto amount = static_cast<double>(bytes);
  if (amount >= 1e9) return fmt::format("{:.1f} GB", amount / 1e9);
  if (amount >= 1e6) return fmt::format("{:.1f} MB", amount / 1e6);
  return amount >= 1e3 ? fmt::format("{:.0f} kB", amount / 1e3) : fmt::format("{} B", bytes);
}

std::string render_progress(const Progress& progress, const Style& style) {
  constexpr std::int64_t bar_width = 20;
  const auto amount = [&](std::int64_t count) {
    return progress.task.starts_with("Downloading") ? render_bytes(count)
                                                    : fmt::format("{}", fmt::group_digits(count));
  };
  auto line = one_line(progress.task) + ": ";
  if (style.width > 0 && progress.total > 0) {
    for (std::int64_t i = 0; i < bar_width; ++i)
      line += (i + 1) * progress.total <= progress.done * bar_width ? "█" : "░";
    line += " ";
  }
  line += amount(progress.done);
  if (progress.total > 0) line += " of " + amount(progress.total);
  if (progress.seconds_left >= 1) line += ", about " + duration(progress.seconds_left) + " left";
  if (progress.total == 0 && progress.done == 0) line = one_line(progress.task) + "…";
  return style.width > 1 ? fit(line, style.width - 1) : line;
}

}  // namespace rowsight
