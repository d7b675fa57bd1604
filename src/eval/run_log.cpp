#include "eval/run_log.h"

#include <fmt/format.h>

#include <cmath>

#include "eval/run_log_format.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace {

void refuse_other_settings(const fs::path& path, const Facts& theirs, const Facts& ours) {
  constexpr std::size_t longest_shown = 100;
  for (const auto& [name, value] : ours) {
    const auto found = theirs.find(name);
    const auto logged = found == theirs.end() ? "" : found->second;
    if (logged == value) continue;
    throw UsageError(fmt::format(
        "'{}' holds a run with {} '{}', and this one has '{}'; name another file with --log.",
        path.string(), name, abbreviate(logged, longest_shown), abbreviate(value, longest_shown)));
  }
}

/// True of an empty file too. Nothing else is ever overwritten.
bool is_torn_header(std::string_view content) {
  return content.find('\n') == std::string_view::npos &&
         run_log_start.starts_with(content.substr(0, run_log_start.size()));
}

}  // namespace

std::string Attempt::key() const { return fmt::format("{}\n{}\n{}", dataset, method, item.id); }

double score(const Attempt& attempt) {
  return attempt.error.empty() ? score(attempt.item.gold, attempt.answer) : 0;
}

bool is_right(const Attempt& attempt) { return score(attempt) >= 0.5; }

std::string outcome(const Attempt& attempt) {
  if (!attempt.error.empty()) return "error";
  std::string verdict = is_right(attempt) ? "right" : "wrong";
  if (attempt.answer.status == Status::answered) return verdict;
  return verdict + (attempt.answer.status == Status::unsure ? " (unsure)" : " (declined)");
}

double traced(const Attempt& attempt, std::string_view kind, const std::string& name) {
  double figure = std::nan("");
  for (const auto& step : attempt.answer.trace) {
    if (step.kind != kind) continue;
    for (const auto& pair : split(step.output, " "))
      if (pair.starts_with(name + "=")) figure = std::strtod(&pair[name.size() + 1], nullptr);
  }
  return figure;
}

RunLogWriter::RunLogWriter(fs::path path) : path_(std::move(path)) {
  if (fs::exists(path_)) open();
  auto log = read_run_log(path_);
  header_ = std::move(log.header);
  earlier_ = std::move(log.attempts);
  journal_->drop_torn_line();
}

RunLogWriter::RunLogWriter(fs::path path, const RunHeader& header)
    : path_(std::move(path)), header_(header) {
  make_private_dir(path_.parent_path());
  open();
  const bool fresh = is_torn_header(read_file(path_));
  if (!fresh) {
    auto log = read_run_log(path_);
    refuse_other_settings(path_, log.header.settings, header.settings);
    earlier_ = std::move(log.attempts);
  }
  journal_->drop_torn_line();
  if (fresh) journal_->append(log_line(header));
}

void RunLogWriter::add(const Attempt& attempt) { journal_->append(log_line(attempt)); }

void RunLogWriter::add(const Attempt& attempt, const Judgement& judgement) {
  journal_->append(log_line(attempt, judgement));
}

void RunLogWriter::open() {
  if (!journal_.emplace(path_).hold(false))
    throw Error(fmt::format("Another run is writing '{}'; wait for it, or name another log.",
                            path_.string()));
}

}  // namespace rowsight
