#include "reader/task_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "reader/passages.h"
#include "util/text.h"

namespace rowsight {
namespace {

std::unique_ptr<Examiner> examiner_for(const ReadTask& task, Interview& interview) {
  if (task.kind == ReadKind::classify) {
    if (task.labels.empty())
      throw UsageError("ai_classify needs labels to choose from, such as ['praise', 'complaint'].");
    return make_label_examiner(interview, task);
  }
  if (trim(task.question).empty())
    throw UsageError("The question about the text is empty; write what to look for.");
  if (task.kind == ReadKind::extract || task.kind == ReadKind::number)
    return make_span_examiner(interview, task);
  return make_verdict_examiner(interview, task);
}

}  // namespace

TaskReader::TaskReader(Model& model, ReadingStore& store, const ReadTask& task, Control& control)
    : task_(task), interview_(model, store, control), examiner_(examiner_for(task, interview_)) {}

std::vector<Reading> TaskReader::read(std::span<const std::string_view> texts) {
  std::vector<std::string_view> passages;
  std::vector<std::size_t> counts;
  for (const auto text : texts) {
    const auto own = passages_of(text);
    passages.insert(passages.end(), own.begin(), own.end());
    counts.push_back(own.size());
  }
  const auto parts = read_passages(passages);

  std::vector<Reading> readings;
  std::span rest(parts);
  for (const auto count : counts) {
    const auto own = rest.first(count);
    rest = rest.subspan(count);
    const auto failed = std::ranges::find_if(own, [](auto& part) { return !part.error.empty(); });
    readings.push_back(failed != own.end() ? *failed : examiner_->combine(own));
  }
  return readings;
}

std::string_view TaskReader::quote(std::string_view text, const Reading& reading) {
  text = trim(text);
  if (!is_long(text)) return text;
  try {
    return examiner_->quote(text, reading);
  } catch (const PreparationFailed&) {
    return sentence_like(text, task_.question);
  }
}

/// The most tokens of text in one prompt. It is the same for all questions of ordinary length, so
/// that they cut a text alike and share its saved state.
int TaskReader::room_for_text() {
  constexpr int ordinary_question = 128;
  constexpr int markup_and_reply = 192;
  auto& model = interview_.model();
  const int question = model.count_tokens(task_.question + join(task_.labels, "\", \""));
  const int opening = model.count_tokens(to_text(interview_.prompt("", "")));
  const int room =
      model.context_tokens() - opening - markup_and_reply - std::max(question, ordinary_question);
  if (room < ordinary_question)
    throw Error(fmt::format(
        "The question leaves no room for the text in the model's context of {} tokens; shorten "
        "it, or use a model with a longer context.",
        model.context_tokens()));
  return room;
}

std::vector<std::string_view> TaskReader::passages_of(std::string_view text) {
  text = trim(text);
  if (text.empty()) return {};
  if (!room_) room_ = room_for_text();
  return pieces_of(text, [&](std::string_view piece) {
    return std::ssize(piece) <= *room_ ||
           interview_.model().count_tokens(std::string(piece)) <= *room_;
  });
}

std::vector<Reading> TaskReader::read_passages(Passages passages) {
  if (passages.empty()) return {};
  try {
    return examiner_->read(passages);
  } catch (const PreparationFailed& failure) {
    return {passages.size(), {.error = failure.what()}};
  }
}

}  // namespace rowsight
