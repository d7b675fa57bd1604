#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "table/formats/input.h"
#include "table/storage/views.h"

namespace rowsight::load {

/// Takes one source at a time through the pipeline: files, text cells, layout, typed rows.
class Loader {
 public:
  /// Nothing is cached if `cache_dir` is empty. The other arguments must outlive the loader.
  Loader(Database& database, const LoadOptions& options, std::filesystem::path cache_dir,
         const Control& control);

  /// At least one table. Each has the names that it would like, which may be taken.
  std::vector<Loaded> load(const Source& source);

 private:
  /// What the files of one source hold.
  struct Contents {
    std::vector<Sheet> sheets;
    std::vector<Loaded> typed;
  };

  std::vector<Loaded> load_grid(const Grid& grid);
  std::vector<Loaded> load_files(const std::string& path);
  Contents read_files(const std::vector<std::string>& files);
  std::vector<StoredTable> store(const std::vector<Sheet>& sheets, bool as_files);

  Database& database_;
  const LoadOptions& options_;
  std::filesystem::path cache_dir_;
  Workspace workspace_;
  Store store_;
};

}  // namespace rowsight::load
