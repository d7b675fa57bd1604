#include "eval/dataset.h"

#include <fmt/format.h>

#include <algorithm>

#include "eval/datasets/download.h"
#include "eval/datasets/layouts.h"
#include "eval/json.h"
#include "util/text.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace {

/// Where a public dataset keeps the questions of its splits.
struct Layout {
  std::string name;
  std::string folder;
  std::string ending;
  std::map<std::string, std::string> stems;  ///< For splits that its files call otherwise.

  [[nodiscard]] fs::path file(const fs::path& root, const std::string& split) const {
    const auto stem = stems.find(split);
    return root / folder / ((stem == stems.end() ? split : stem->second) + ending);
  }

  /// The split that a file holds, or nothing if it is not named like one.
  [[nodiscard]] std::string split_of(const fs::path& path) const {
    auto stem = path.filename().string();
    if (!stem.ends_with(ending) || path.parent_path().filename() != folder) return {};
    stem.resize(stem.size() - ending.size());
    for (const auto& [split, own_stem] : stems)
      if (own_stem == stem && split != "small-test") return split;
    return stem;
  }

  [[nodiscard]] std::vector<std::string> splits(const fs::path& root) const {
    std::vector<std::string> found;
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(root / folder, absent))
      if (auto split = split_of(entry); !split.empty()) found.push_back(std::move(split));
    std::ranges::sort(found);
    return found;
  }
};

// HiTab and TabFact come first, since any folder may have a data/*.tsv.
const std::vector<Layout> layouts = {
    {"hitab", "data", "_samples.jsonl", {}},
    {"tabfact", "tokenized_data", "_examples.json", {{"dev", "val"}, {"small-test", "test"}}},
    {"wikitq",
     "data",
     ".tsv",
     {{"dev", "random-split-1-dev"},
      {"train", "random-split-1-train"},
      {"test", "pristine-unseen-tables"}}}};

Dataset read_split(const Layout& layout, const fs::path& root, const std::string& split,
                   bool raw_layout) {
  const auto file = layout.file(root, split);
  if (!fs::exists(file))
    throw UsageError(fmt::format("'{}' has no split '{}'; it has {}.", root.string(), split,
                                 join(layout.splits(root), ", ")));
  const auto name = layout.name + ":" + split;
  if (layout.name == "wikitq") return {name, read_wikitq(file)};
  if (layout.name == "tabfact") return {name, read_tabfact(file, split == "small-test")};
  return {name, read_hitab(file, raw_layout)};
}

Dataset read_file_of_questions(const fs::path& file, bool raw_layout) {
  const auto lines = read_lines(file);
  const auto first = nlohmann::json::parse(lines.empty() ? "" : lines[0], nullptr, false);
  if (first.contains("qtype")) return {"tablebench", read_tablebench(file)};
  if (!first.contains("table") && !first.contains("tables")) {
    for (const auto& layout : layouts)
      if (const auto split = layout.split_of(file); !split.empty())
        return read_split(layout, file.parent_path().parent_path(), split, raw_layout);
  }
  const auto name = file.stem() == "questions" ? file.parent_path().filename() : file.stem();
  return {name.string(), read_questions(file)};
}

Dataset read_path(const fs::path& path, const std::string& split, bool raw_layout) {
  for (const auto& file : {path, path / "questions.jsonl", path / "TableBench.jsonl"}) {
    if (!fs::is_regular_file(file)) continue;
    if (!split.empty())
      throw UsageError(fmt::format("'{}' has no splits; leave out ':{}'.", file.string(), split));
    return read_file_of_questions(file, raw_layout);
  }
  for (const auto& layout : layouts)
    if (!layout.splits(path).empty())
      return read_split(layout, path, split.empty() ? "dev" : split, raw_layout);
  throw Error(fmt::format(
      "'{}' holds neither a questions.jsonl nor WikiTQ, TabFact, HiTab or TableBench; name the "
      "file of questions.",
      path.string()));
}

}  // namespace

Dataset load_dataset(const std::string& spec, Control& control, bool raw_layout) {
  const auto colon = fs::exists(spec) ? std::string::npos : spec.rfind(':');
  const auto place = spec.substr(0, colon);
  const auto split = colon == std::string::npos ? "" : spec.substr(colon + 1);
  const auto path = fs::exists(place) ? fs::path(place) : download_dataset(place, control);
  try {
    return read_path(fs::absolute(path).lexically_normal(), split, raw_layout);
  } catch (const nlohmann::json::exception&) {
    throw Error(fmt::format("'{}' differs from the dataset's official layout; fetch it again.",
                            path.string()));
  }
}

}  // namespace rowsight
