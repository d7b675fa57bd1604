#include "chart/png.h"

#include <algorithm>

#include "util/files.h"
#include "util/installation.h"
#include "util/process.h"
#include "util/text.h"

namespace rowsight {
namespace {

using Texts = std::vector<std::string>;

/// What resvg prints.
Texts run_resvg(Texts arguments, const Control& control) {
  arguments.insert(arguments.begin(),
                   {tools_dir() / "bin/resvg", "--use-fonts-dir", tools_dir() / "fonts"});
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

}  // namespace

Picture to_png(const Chart& chart, int pixels_wide, const Control& control) {
  constexpr std::size_t most_named = 12;
  const TempDir folder;
  const auto svg = folder.path() / "chart.svg";
  const auto png = folder.path() / "chart.png";
  write_file_atomically(svg, to_svg(chart));
  // The system's fonts supply the characters that this one lacks.
  const auto warnings = run_resvg(
      {"--sans-serif-family", "Open Sans", "--width", std::to_string(pixels_wide), svg, png},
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
