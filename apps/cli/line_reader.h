#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace rowsight::cli {

/// Lines from standard input. At a terminal they can be edited and recalled, after a prompt on
/// standard error.
class LineReader {
 public:
  /// The history is kept in the file, unless its path is empty.
  explicit LineReader(std::filesystem::path history_file);
  ~LineReader();

  [[nodiscard]] bool interactive() const { return editor_ != nullptr; }
  /// Without its break. Nothing at the end of the input, or when a signal ends the wait.
  std::optional<std::string> read();

 private:
  struct Editor;
  std::unique_ptr<Editor> editor_;
};

}  // namespace rowsight::cli
