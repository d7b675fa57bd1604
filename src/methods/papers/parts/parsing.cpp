#include "methods/papers/parts/parsing.h"

#include <cstdlib>

#include "methods/papers/parts/tables.h"
#include "util/text.h"

namespace rowsight::papers {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view digits = "0123456789";

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of(digits) == npos;
}

}  // namespace

std::string bare(std::string_view text) {
  text = trim(text);
  while (text.starts_with("**")) text = trim(text.substr(2));
  while (text.ends_with("**")) text = trim(text.substr(0, text.size() - 2));
  const bool quoted = text.size() > 1 && mentions("\"'`", text.substr(0, 1)) &&
                      text.find(text[0], 1) == text.size() - 1;
  return std::string(quoted ? text.substr(1, text.size() - 2) : text);
}

std::string opening(std::string_view text) {
  const auto lines = split(trim(text), "\n");
  Texts items;
  for (const auto& line : lines) {
    if (!line.starts_with("- ") && !line.starts_with("* ")) break;
    items.push_back(line.substr(2));
  }
  return items.empty() ? bare(lines[0]) : bar_line(items);
}

std::string labelled(std::string_view text, std::string_view label) {
  const auto plain = replace_all(text, "**", "");
  const auto at = ascii_lower(plain).rfind(concat(label, ":"));
  return at == npos ? "" : opening(plain.substr(at + label.size() + 1));
}

std::optional<bool> verdict(std::string_view text) {
  const auto lowered = ascii_lower(bare(text));
  if (lowered == "not true") return false;
  const auto word = lowered.substr(0, lowered.find_first_of(" ,.;:!"));
  if (word == "yes" || word == "true") return true;
  if (word == "no" || word == "false") return false;
  return std::nullopt;
}

Value typed(const std::string& text) {
  constexpr std::size_t most_digits = 18;
  const auto parts = split(text.substr(text.starts_with('-') ? 1 : 0), ".");
  const auto groups = split(parts[0], ",");
  bool plain = parts.size() == 1 || (parts.size() == 2 && is_digits(parts[1]));
  for (std::size_t i = 0; i < groups.size(); ++i)
    plain = plain && is_digits(groups[i]) &&
            (i == 0 ? groups.size() == 1 || groups[0].size() <= 3 : groups[i].size() == 3);
  if (!plain || (parts[0].size() > 1 && parts[0].starts_with('0'))) return text;
  const auto number = replace_all(text, ",", "");
  if (parts.size() == 2 || number.size() > most_digits) return Decimal{number};
  return static_cast<std::int64_t>(std::stoll(number));
}

std::vector<CodeBlock> sql_blocks(std::string_view text) {
  std::vector<CodeBlock> blocks;
  const auto pieces = split(text, "```");
  std::size_t at = 0;
  for (std::size_t i = 1; i < pieces.size(); i += 2) {
    at += pieces[i - 1].size();
    auto code = trim(pieces[i]);
    const auto lowered = ascii_lower(code);
    const auto word = lowered.substr(0, lowered.find_first_of(" \r\n"));
    const bool tagged = word == "sql" || word == "duckdb";
    if (tagged) code = trim(code.substr(word.size()));
    if (tagged || word == "select" || word == "with") blocks.push_back({at, std::string(code)});
    at += pieces[i].size() + 6;
  }
  return blocks;
}

std::optional<std::size_t> column_named(std::string_view name, const Texts& header) {
  const auto names = mapped(header, ascii_lower);
  const auto exact = place_of(names, ascii_lower(trim(name)));
  return exact ? exact : place_of(names, ascii_lower(bare(name)));
}

Places columns_named(std::string_view list, const Texts& header) {
  list = trim(list);
  if (list.starts_with('[') && list.ends_with(']')) list = list.substr(1, list.size() - 2);
  std::vector<bool> named(header.size(), trim(list) == "*");
  for (const auto& item : bar_items(list)) {
    for (const auto& name : column_named(item, header) ? Texts{item} : split(item, ","))
      if (const auto column = column_named(name, header)) named[*column] = true;
  }
  return flagged(named);
}

Places rows_named(std::string_view list, std::size_t rows) {
  std::vector<bool> named(rows, mentions(list, "*"));
  std::size_t previous = 0;
  for (std::size_t end = 0, at = 0; (at = list.find_first_of(digits, end)) != npos;) {
    const bool is_range = end > 0 && trim(list.substr(end, at - end)) == "-";
    end = std::min(list.find_first_not_of(digits, at), list.size());
    const std::size_t row =
        std::strtoul(std::string(list.substr(at, end - at)).c_str(), nullptr, 10);
    for (auto i = is_range ? previous : row; i <= std::min(row, rows); ++i)
      if (i > 0) named[i - 1] = true;
    previous = row;
  }
  return flagged(named);
}

}  // namespace rowsight::papers
