#include "engine/corrected_reader.h"

#include <algorithm>

#include "rowsight/corrections.h"
#include "util/files.h"

namespace rowsight {
namespace {

bool is_yes_or_no(const ReadTask& task) {
  return task.kind == ReadKind::filter || task.kind == ReadKind::score;
}

RowQuestion question_of(const ReadTask& task) {
  const auto* function = is_yes_or_no(task)                ? "ai_filter"
                         : task.kind == ReadKind::classify ? "ai_classify"
                         : task.kind == ReadKind::extract  ? "ai_extract"
                                                           : "ai_number";
  return {function, task.question, task.labels};
}

Reading reading_of(const Value& value) {
  if (const auto* yes = std::get_if<bool>(&value)) return {.probability = *yes ? 1.0 : 0.0};
  if (is_null(value)) return {.probability = 1};
  return {.probability = 1, .text = to_text(value), .number = to_number(value)};
}

Value value_of(const ReadTask& task, const Reading& reading) {
  if (is_yes_or_no(task)) return reading.probability > 0.5;
  if (task.kind == ReadKind::number) return reading.number ? Value(*reading.number) : Value();
  return reading.text ? Value(*reading.text) : Value();
}

}  // namespace

CorrectedReader::CorrectedReader(Model& model, const AskOptions& options,
                                 const std::filesystem::path& cache_dir,
                                 std::filesystem::path data_dir, ReadElsewhere elsewhere)
    : on_verdict_(options.on_verdict),
      data_dir_(std::move(data_dir)),
      reader_(make_model_reader(
          model, cache_dir,
          [this](const ReadTask& task, std::string_view text, const Reading& reading) {
            report(task, text, reading, reading, Verdict::Origin::read);
          },
          std::move(elsewhere))) {
  if (!options.corrections) index_.emplace();
}

void CorrectedReader::report(const ReadTask& task, std::string_view text, const Reading& reading,
                             const std::optional<Reading>& models, Verdict::Origin origin) const {
  if (!on_verdict_ || !reading.error.empty()) return;
  double certainty = 0;
  if (models && models->error.empty())
    certainty = std::max(models->probability, is_yes_or_no(task) ? 1 - models->probability : 0);
  on_verdict_({question_of(task), std::string(text), value_of(task, reading), certainty, origin});
}

std::vector<std::optional<Reading>> CorrectedReader::corrections_for(
    const ReadTask& task, std::span<const std::string> texts) {
  if (!index_) {
    Index index;
    for (const auto& correction : Corrections(data_dir_).list())
      index[correction.asked][correction.text_sha256] = correction.value;
    index_ = std::move(index);
  }
  std::vector<std::optional<Reading>> readings(texts.size());
  const auto values = index_->find(question_of(task));
  for (std::size_t i = 0; values != index_->end() && i < texts.size(); ++i) {
    const auto found = values->second.find(sha256(texts[i]));
    if (found == values->second.end()) continue;
    readings[i] = reading_of(found->second);
    used_.insert(&found->second);
  }
  return readings;
}

std::vector<std::optional<Reading>> CorrectedReader::recall(const ReadTask& task,
                                                            std::span<const std::string> texts) {
  auto readings = reader_->recall(task, texts);
  auto corrected = corrections_for(task, texts);
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (corrected[i]) {
      report(task, texts[i], *corrected[i], readings[i], Verdict::Origin::corrected);
      readings[i] = std::move(corrected[i]);
    } else if (readings[i]) {
      report(task, texts[i], *readings[i], readings[i], Verdict::Origin::recalled);
    }
  }
  return readings;
}

std::vector<Reading> CorrectedReader::read(const ReadTask& task, std::span<const std::string> texts,
                                           Control& control) {
  auto corrected = corrections_for(task, texts);
  std::vector<std::string> others;
  for (std::size_t i = 0; i < texts.size(); ++i)
    if (!corrected[i]) others.push_back(texts[i]);
  auto fresh = reader_->read(task, others, control);
  std::vector<Reading> readings;
  readings.reserve(texts.size());
  auto next = fresh.begin();
  for (auto& reading : corrected) readings.push_back(std::move(reading ? *reading : *next++));
  return readings;
}

/// No passage bears out a verdict that the model did not give, so a corrected text gets none.
std::vector<std::string> CorrectedReader::quote(const ReadTask& task,
                                                std::span<const std::string> texts,
                                                Control& control) {
  const auto corrected = corrections_for(task, texts);
  std::vector<std::string> quotes(texts.size());
  for (std::size_t i = 0; i < texts.size(); ++i)
    if (!corrected[i]) quotes[i] = reader_->quote(task, texts.subspan(i, 1), control).front();
  return quotes;
}

}  // namespace rowsight
