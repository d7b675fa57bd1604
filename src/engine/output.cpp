#include "rowsight/output.h"

#include <fmt/format.h>
#include <unistd.h>

#include "rowsight/error.h"
#include "table/export.h"

namespace rowsight {
namespace fs = std::filesystem;

void check_output(const fs::path& path, std::span<const Source> inputs) {
  std::error_code ignored;
  const auto refuse = [&](std::string_view why) {
    return fmt::format("Cannot write '{}', since {}; choose another output.", path.string(), why);
  };
  for (const auto& input : inputs) {
    const auto* file = std::get_if<std::string>(&input);
    if (file != nullptr && fs::equivalent(*file == "-" ? "/dev/stdin" : *file, path, ignored))
      throw UsageError(refuse("it is an input"));
  }
  check_output_path(path);
  const auto folder = fs::absolute(path).parent_path();
  if (fs::is_directory(path, ignored)) throw Error(refuse("it is a folder"));
  if (!fs::is_directory(folder, ignored)) throw Error(refuse("its folder does not exist"));
  if (access(folder.c_str(), W_OK) != 0) throw Error(refuse("its folder is read-only"));
}

void save_rows(const Rows& rows, const fs::path& path) { write_rows(rows, path); }

std::string render_csv(const Rows& rows) { return to_csv(rows); }

}  // namespace rowsight
