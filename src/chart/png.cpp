#include "chart/png.h"

#include <algorithm>

#include "util/files.h"
#include "util/process.h"
#include "util/text.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace {

using Texts = std::vector<std::string>;

/// Beside this program, or where the build found it, or else on PATH.
fs::path resvg() {
  std::error_code absent;
  for (const auto& file : {fs::read_symlink("/proc/self/exe", absent).replace_filename("resvg"),
                           fs::path(ROWSIGHT_RESVG)})
    if (file.is_absolute() && fs::is_regular_file(file, absent)) return file;
  return "resvg";
}

/// What resvg prints.
Texts run_resvg(Texts arguments, const Control& control) {
  const auto program = resvg();
  arguments.insert(arguments.begin(), program);
  // Where conda's font packages go.
  if (const auto fonts = program.parent_path().parent_path() / "fonts";
      fonts.is_absolute() && fs::is_directory(fonts))
    arguments.insert(arguments.begin() + 1, {"--use-fonts-dir", fonts});
  Texts lines;
  if (run_program(arguments, [&](const std::string& line) { lines.push_back(line); }, control))
    return lines;
  throw Error("resvg could not draw the chart (" + abbreviate(trim(join(lines, " ")), 200) +
              "); draw it as SVG.");
}

/// Empty if either mark is missing.
std::string between(const std::string& text, std::string_view before, std::string_view after) {
  const auto pieces = split(text, before);
  const auto end = pieces.size() < 2 ? std::string::npos : pieces[1].find(after);
  return end == std::string::npos ? "" : pieces[1].substr(0, end);
}

/// resvg takes "sans-serif" to mean Arial, and without that font leaves all text out.
std::string font_family(const Control& control) {
  Texts families;
  for (const auto& line : run_resvg({"--list-fonts"}, control))
    if (auto family = between(line, ": '", " ("); !family.empty()) families.push_back(family);
  if (families.empty()) {
    throw Error(
        "This machine has no font for the chart's labels; install one, such as DejaVu Sans, or "
        "draw the chart as SVG.");
  }
  for (const auto* family : {"Liberation Sans", "Arial", "Helvetica", "Noto Sans", "DejaVu Sans"})
    if (std::ranges::count(families, family) > 0) return family;
  std::ranges::sort(families);
  const auto sans = std::ranges::find_if(
      families, [](const std::string& name) { return name.find("Sans") != std::string::npos; });
  return sans == families.end() ? families.front() : *sans;
}

}  // namespace

Picture to_png(const Chart& chart, int pixels_wide, const Control& control) {
  constexpr std::size_t most_named = 12;
  const TempDir folder;
  const auto svg = folder.path() / "chart.svg";
  const auto png = folder.path() / "chart.png";
  write_file_atomically(svg, to_svg(chart));
  const auto warnings = run_resvg({"--sans-serif-family", font_family(control), "--width",
                                   std::to_string(pixels_wide), svg, png},
                                  control);
  Texts missing;
  for (const auto& warning : warnings) {
    const auto character = between(warning, "No fonts with a ", "/U+");
    if (!character.empty() && missing.size() < most_named &&
        std::ranges::count(missing, character) == 0)
      missing.push_back(character);
  }
  return {read_file(png), join(missing, " ")};
}

}  // namespace rowsight
