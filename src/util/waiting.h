#pragma once

#include <filesystem>
#include <string>

#include "rowsight/control.h"

namespace rowsight {

/// Sleeps, but throws `Cancelled` as soon as the caller cancels.
void pause(double seconds, const Control& control);

/// Waits until no other process or thread holds the file, then holds it until this object ends or
/// the process dies. `waiting` is said once if there is a wait.
class FileLock {
 public:
  FileLock(const std::filesystem::path& file, const std::string& waiting, const Control& control);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  explicit FileLock(const std::filesystem::path& file);

  int descriptor_;
};

}  // namespace rowsight
