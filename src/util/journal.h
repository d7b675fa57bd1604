#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

namespace rowsight {

/// A private file of lines that only grows, and that one `Journal` at a time may hold.
class Journal {
 public:
  /// Creates the file if need be.
  explicit Journal(std::filesystem::path path);

  /// False if another holds the file and `wait` is not set.
  bool hold(bool wait);
  /// Removes what a crash left of a last line.
  void drop_torn_line();
  /// The line is on disk when this returns.
  void append(const std::string& line);

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_ = {nullptr, &std::fclose};
};

}  // namespace rowsight
