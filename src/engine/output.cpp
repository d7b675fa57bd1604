#include "rowsight/output.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "chart/png.h"
#include "rowsight/error.h"
#include "table/export.h"
#include "table/paths.h"
#include "util/files.h"
#include "util/text.h"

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

bool ends_in(const fs::path& path, std::string_view extension) {
  return ascii_lower(path.extension().string()) == extension;
}

void check_chart_path(const fs::path& path) {
  if (!ends_in(path, ".svg") && !ends_in(path, ".png"))
    throw UsageError(
        fmt::format("Cannot draw '{}'; give a name that ends in .svg or .png.", path.string()));
}

void check_target(const fs::path& path, std::span<const Source> inputs,
                  void (*check_format)(const fs::path&)) {
  std::error_code ignored;
  const auto refuse = [&](std::string_view why) {
    return fmt::format("Cannot write '{}', since {}; choose another output.", path.string(), why);
  };
  if (std::ranges::any_of(inputs, [&](const Source& input) { return includes(input, path); }))
    throw UsageError(refuse("it is an input"));
  check_format(path);
  const auto folder = fs::absolute(path).parent_path();
  if (fs::is_directory(path, ignored)) throw Error(refuse("it is a folder"));
  if (!fs::is_directory(folder, ignored)) throw Error(refuse("its folder does not exist"));
  if (access(folder.c_str(), W_OK) != 0) throw Error(refuse("its folder is read-only"));
}

}  // namespace

void check_output(const fs::path& path, std::span<const Source> inputs) {
  check_target(path, inputs, check_output_path);
}

void check_chart(const fs::path& path, std::span<const Source> inputs) {
  check_target(path, inputs, check_chart_path);
}

void save_chart(const Rows& rows, const std::string& title, const fs::path& path,
                const Control& control) {
  constexpr int pixels_wide = 1360;  // Twice the SVG's, for sharp screens.
  const auto chart = chart_of(rows, title);
  if (!chart) {
    throw Error(
        "No chart suits this result; a chart needs labels, dates or numbers beside 1 to 8 columns "
        "of numbers, in at most 100 rows for bars and 10,000 for lines and points.");
  }
  if (!ends_in(path, ".png")) return write_file_atomically(path, to_svg(*chart));
  const auto picture = to_png(*chart, pixels_wide, control);
  write_file_atomically(path, picture.png);
  if (picture.missing_characters.empty()) return;
  control.say(fmt::format(
      "The chart shows boxes for characters that no font here can draw ({}); install a font that "
      "has them, or draw the chart as SVG.",
      picture.missing_characters));
}

void save_rows(const Rows& rows, const fs::path& path) { write_rows(rows, path); }

std::string render_csv(const Rows& rows) { return to_csv(rows); }

}  // namespace rowsight
