#include <fmt/format.h>

#include <algorithm>

#include "eval/datasets/layouts.h"
#include "eval/scorers/scorers.h"
#include "eval/scorers/unicode.h"
#include "util/text.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace {

using Fields = std::map<std::string, std::string>;

std::string unescape(std::string_view field) {
  auto pieces = split(field, R"(\\)");
  for (auto& piece : pieces) piece = replace_all(replace_all(piece, R"(\n)", "\n"), R"(\p)", "|");
  return join(pieces, "\\");
}

Texts unescape_list(std::string_view field, std::string_view separator) {
  auto items = split(field, separator);
  for (auto& item : items) item = unescape(item);
  return items;
}

/// Each line by the names in the first one, still escaped.
std::vector<Fields> read_records(const fs::path& file) {
  std::vector<Fields> records;
  Texts names;
  for (const auto& line : read_lines(file)) {
    auto fields = split(line, "\t");
    if (names.empty()) {
      names = std::move(fields);
    } else if (!line.empty()) {
      auto& record = records.emplace_back();
      for (std::size_t i = 0; i < std::min(names.size(), fields.size()); ++i)
        record[names[i]] = std::move(fields[i]);
    }
  }
  return records;
}

/// The canonical answers by question id.
Fields read_tagged(const fs::path& folder) {
  Fields canonical;
  std::error_code absent;
  for (const auto& file : fs::directory_iterator(folder, absent))
    for (auto& record : read_records(file)) canonical[record["id"]] = record["targetCanon"];
  return canonical;
}

/// The page's title, the section and the caption, by table.
Fields read_captions(const fs::path& file) {
  Fields captions;
  if (!fs::exists(file)) return captions;
  for (auto& record : read_records(file)) {
    Texts parts;
    for (const auto* field : {"title", "headers", "caption"})
      for (auto& part : unescape_list(record[field], "|"))
        if (!part.empty() && std::ranges::count(parts, part) == 0) parts.push_back(std::move(part));
    captions[record["contextId"]] = join(parts, ": ");
  }
  return captions;
}

Grid read_table(const fs::path& file, const std::string& caption) {
  std::vector<Texts> rows;
  for (const auto& line : read_lines(file))
    rows.push_back(unescape_list(replace_all(line, "\u00a0", " "), "\t"));
  return make_grid(std::move(rows), caption);
}

std::optional<std::string> canonical_date(const std::string& text) {
  static const Pattern shape(R"((?:(\d\d?) )?([a-z]+)\.?(?: (\d\d?))?(?:,? (\d{4}))?)");
  const auto parts = shape.match(text);
  const auto month = parts ? month_number((*parts)[2]) : std::nullopt;
  if (!month) return std::nullopt;
  const auto day = (*parts)[1] + (*parts)[3];
  const auto& year = (*parts)[4];
  return fmt::format("{}-{:02}-{:0>2}", year.empty() ? "xxxx" : year, *month,
                     day.empty() ? "xx" : day);
}

/// Stands in for the tagged files where they lack a question: "1,200 km" is 1200.
std::string guess_canonical(const std::string& answer) {
  static const Pattern amount(
      R"([$£€]?(-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)(?:st|nd|rd|th|%| [a-z]+\.?)?)");
  const auto text = lower(answer);
  if (const auto date = canonical_date(text)) return *date;
  const auto parts = amount.match(text);
  if (!parts) return answer;
  const auto* scale = text.ends_with(" million") ? "e6" : text.ends_with(" billion") ? "e9" : "";
  return replace_all((*parts)[1], ",", "") + scale;
}

/// WikiTQ names no kinds of question, so they go by the answer.
std::string answer_kind(const Texts& canonical) {
  static const Pattern date(R"([\dx]{4}-[\dx]{2}-[\dx]{2})");
  if (canonical.size() != 1) return "list";
  if (plain_number(canonical[0])) return "number";
  if (truth_in(canonical[0]).has_value()) return "yes_no";
  return date.match(canonical[0]) ? "date" : "text";
}

Gold make_gold(const std::string& answers, const std::string& canonical) {
  Gold gold{.scorer = "wikitq"};
  for (const auto& answer : unescape_list(answers, "|")) {
    gold.rows.push_back({answer});
    if (canonical.empty()) gold.canonical.push_back(guess_canonical(answer));
  }
  if (!canonical.empty()) gold.canonical = unescape_list(canonical, "|");
  return gold;
}

}  // namespace

std::vector<Item> read_wikitq(const fs::path& file) {
  const auto root = file.parent_path().parent_path();
  auto canonical = read_tagged(root / "tagged/data");
  auto captions = read_captions(root / "misc/table-metadata.tsv");
  std::vector<Item> items;
  for (auto& record : read_records(file)) {
    if (!record.contains("targetValue") || !record.contains("context"))
      throw Error(fmt::format("'{}' lacks WikiTQ's columns id, utterance, context and targetValue.",
                              file.string()));
    const auto& table = record["context"];
    auto gold = make_gold(record["targetValue"], canonical[record["id"]]);
    items.push_back(
        {.id = record["id"],
         .question = unescape(record["utterance"]),
         .kind = answer_kind(gold.canonical),
         .tables = {table},
         .sources =
             [path = (root / table).replace_extension(".tsv"), caption = captions[table]] {
               return std::vector<Source>{read_table(path, caption)};
             },
         .gold = std::move(gold)});
  }
  return items;
}

}  // namespace rowsight
