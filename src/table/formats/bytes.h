#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "rowsight/control.h"

namespace rowsight::load {

/// Read-only content: in memory when small, else mapped from a file. Copies share it.
class Bytes {
 public:
  explicit Bytes(std::string content);
  /// The whole of an open regular file, which may be closed afterwards.
  static Bytes map(std::FILE* file);

  [[nodiscard]] std::string_view view() const { return view_; }
  /// Says that the first `count` bytes need not stay in memory. They remain readable.
  void release(std::size_t count) const;

 private:
  Bytes() = default;

  std::shared_ptr<void> owner_;
  std::string_view view_;
  bool mapped_ = false;
};

/// Where long work keeps its temporary files, and how it learns that it should stop.
struct Workspace {
  std::filesystem::path dir;
  const Control& control;
};

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// Collects bytes, in a nameless temporary file once they are many.
class ByteWriter {
 public:
  explicit ByteWriter(const Workspace& workspace) : workspace_(workspace) {}

  void append(std::string_view bytes) {
    buffer_.append(bytes);
    if (buffer_.size() >= buffer_bytes) flush();
  }
  [[nodiscard]] std::size_t size() const { return flushed_ + buffer_.size(); }
  Bytes finish();

 private:
  static constexpr std::size_t buffer_bytes = 1 << 20;
  void flush();

  const Workspace& workspace_;
  std::string buffer_;
  File file_{nullptr, std::fclose};
  std::size_t flushed_ = 0;
};

/// The content of a file, a pipe or, for "-", standard input.
Bytes read_bytes(const std::string& path, const Workspace& workspace);

Bytes gunzip(const Bytes& packed, const Workspace& workspace);

}  // namespace rowsight::load
