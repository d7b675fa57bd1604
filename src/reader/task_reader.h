#pragma once

#include "reader/examiner.h"

namespace rowsight {

/// Carries out one task on texts of any length, by cutting them into passages that fit the model.
class TaskReader {
 public:
  /// The arguments must outlive this. Throws `UsageError` for a task that asks nothing.
  TaskReader(Model& model, ReadingStore& store, const ReadTask& task, Control& control);

  std::vector<Reading> read(std::span<const std::string_view> texts);
  /// The part of the text that best supports its reading.
  std::string_view quote(std::string_view text, const Reading& reading);

 private:
  int room_for_text();
  std::vector<std::string_view> passages_of(std::string_view text);
  std::vector<Reading> read_passages(Passages passages);

  const ReadTask& task_;
  Interview interview_;
  std::unique_ptr<Examiner> examiner_;
  std::optional<int> room_;
};

}  // namespace rowsight
