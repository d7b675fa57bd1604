#pragma once

#include <atomic>
#include <mutex>

#include "rowsight/workspace.h"
#include "util/files.h"

namespace rowsight {

/// A workspace's files, which are loaded together anew whenever one comes or goes. Safe to call
/// from several threads.
class OpenFiles {
 public:
  struct File {
    std::string id;
    std::string name;
    std::string path;
    std::shared_ptr<const TempDir> copy;  ///< Holds an upload; null for the user's own file.
    std::int64_t bytes = 0;               ///< Of an upload.
  };

  /// The files at one time. Uploads stay on disk while one of these holds them.
  struct Loaded {
    std::vector<File> files;
    std::shared_ptr<Tables> tables;  ///< Null when there are no files.
    WorkspaceContents contents;
  };

  OpenFiles(Engine& engine, const std::vector<std::string>& paths, const WorkspaceOptions& options,
            Control& control);

  [[nodiscard]] std::shared_ptr<const Loaded> now() const;
  // As the `Workspace` functions.
  void upload(const std::string& name, const Workspace::Content& content, Control& control);
  void remove(const std::string& id, Control& control);
  void reload(LoadOptions options, Control& control);

 private:
  void load(std::vector<File> files, const LoadOptions& options, Control& control);

  Engine& engine_;
  const std::int64_t most_bytes_;
  std::atomic<std::int64_t> arriving_bytes_ = 0;  ///< Of the uploads that are not yet loaded.
  std::timed_mutex change_mutex_;                 // Is held for a whole change; guards `count_`.
  std::int64_t count_ = 0;
  mutable std::mutex mutex_;  // Guards `loaded_`.
  std::shared_ptr<const Loaded> loaded_;
};

}  // namespace rowsight
