#include "rowsight/output.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "rowsight/error.h"
#include "table/export.h"
#include "table/paths.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace {

bool includes(const Source& input, const fs::path& path) {
  const auto* name = std::get_if<std::string>(&input);
  const auto is_same = [&](const std::string& file) {
    std::error_code ignored;
    return fs::equivalent(file == "-" ? "/dev/stdin" : file, path, ignored);
  };
  try {
    return name != nullptr && std::ranges::any_of(load::find_files(*name), is_same);
  } catch (const Error&) {
    return false;  // The loader will say what is wrong with it.
  }
}

}  // namespace

void check_output(const fs::path& path, std::span<const Source> inputs) {
  std::error_code ignored;
  const auto refuse = [&](std::string_view why) {
    return fmt::format("Cannot write '{}', since {}; choose another output.", path.string(), why);
  };
  if (std::ranges::any_of(inputs, [&](const Source& input) { return includes(input, path); }))
    throw UsageError(refuse("it is an input"));
  check_output_path(path);
  const auto folder = fs::absolute(path).parent_path();
  if (fs::is_directory(path, ignored)) throw Error(refuse("it is a folder"));
  if (!fs::is_directory(folder, ignored)) throw Error(refuse("its folder does not exist"));
  if (access(folder.c_str(), W_OK) != 0) throw Error(refuse("its folder is read-only"));
}

void save_rows(const Rows& rows, const fs::path& path) { write_rows(rows, path); }

std::string render_csv(const Rows& rows) { return to_csv(rows); }

}  // namespace rowsight
