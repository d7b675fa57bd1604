#include "table/formats/csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "table/formats/csv_scanner.h"
#include "table/limits.h"
#include "table/values/kind.h"
#include "table/values/number.h"
#include "table/values/text.h"
#include "util/text.h"

namespace rowsight::load {
namespace {

constexpr std::size_t rows_sampled = 200;

/// The text without what surrounds the table, and the line on which it starts.
struct Body {
  std::string_view text;
  std::int64_t first_line = 1;
  char declared_delimiter = 0;

  void skip_line() {
    text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
    take_prefix(text, "\r");
    take_prefix(text, "\n");
    ++first_line;
  }
};

Body find_body(std::string_view text) {
  Body body{text};
  take_prefix(body.text, "\ufeff");
  take_suffix(body.text, "\x1a");  // The end-of-file mark of DOS.
  if (auto fenced = trim_cell(body.text);
      body.text.starts_with("```") && take_suffix(fenced, "```")) {
    body.text = fenced;
    body.skip_line();
  }
  if (body.text.starts_with("sep=") && body.text.substr(0, 6).find_first_of("\r\n") == 5) {
    body.declared_delimiter = body.text[4];
    body.skip_line();
  }
  return body;
}

/// How well a dialect explains the first rows.
struct Fit {
  std::int64_t score = 0;
  std::int64_t stray_quotes = 0;
};

Fit try_dialect(std::string_view text, Dialect dialect) {
  CsvScanner scanner(text.substr(0, limit::cell_bytes * 2), dialect, 1);
  Block block;
  while (block.size() < rows_sampled && scanner.scan_row(block)) continue;
  std::map<std::size_t, std::int64_t> rows_by_width;
  std::int64_t split = 0;
  std::int64_t even = 0;
  for (std::size_t i = 0; i < block.size(); ++i) {
    if (block[i].cells.size() == 1) continue;
    ++split;
    even = std::max(even, ++rows_by_width[block[i].cells.size()]);
  }
  const auto rows = static_cast<std::int64_t>(block.size());
  // One column of prose has commas too, but not in its heading, and unevenly.
  const bool plausible =
      split > 0 && (block[0].cells.size() > 1 || (even >= 2 && even * 2 > rows) ||
                    (even >= 3 && even * 10 >= split * 8 && even * 4 > rows));
  const auto score = std::max<std::int64_t>(1, split + even - scanner.stray_quotes());
  return {plausible ? score : 0, scanner.stray_quotes()};
}

/// Prefers backslash escapes when they, and only they, make sense of the quotes.
std::pair<Dialect, Fit> try_delimiter(std::string_view text, char delimiter) {
  const Dialect doubled{delimiter, false};
  const Dialect escaped{delimiter, true};
  const auto fit = try_dialect(text, doubled);
  if (fit.stray_quotes > 0) {
    const auto other = try_dialect(text, escaped);
    if (other.stray_quotes == 0) return {escaped, other};
  }
  return {doubled, fit};
}

/// A heading without a comma, above lines whose commas are those of prose or of a number.
bool is_one_column(std::string_view text) {
  CsvScanner scanner(text, {'\n'}, 1);
  Block block;
  while (block.size() < rows_sampled && scanner.scan_row(block)) {
    const Cell line = block[block.size() - 1][0];
    if (line.text().find(',') == std::string_view::npos) continue;
    if (block.size() == 1) return false;
    const auto pieces = split(line.text(), ",");
    const bool prose =
        std::ranges::all_of(std::span(pieces).subspan(1), [](const std::string& piece) {
          return piece.starts_with(' ') && kind_of(Cell(trim_cell(piece))) == Kind::text;
        });
    if (!prose && !read_any_number(line)) return false;
  }
  return true;
}

Dialect sniff(std::string_view text, char usual, std::vector<LoadNotice>& notices) {
  const auto start = text.substr(0, limit::megabyte);
  Dialect best{'\n'};
  std::int64_t best_score = 0;
  char rival = 0;
  for (const char delimiter : {usual, '\t', ';', '|', ','}) {
    if (delimiter == 0 || start.find(delimiter) == std::string_view::npos) continue;
    if (delimiter == ',' && is_one_column(start)) continue;
    const auto [dialect, fit] = try_delimiter(text, delimiter);
    if (fit.score > best_score) {
      best = dialect;
      best_score = fit.score;
      rival = 0;
    } else if (fit.score == best_score && fit.score > 0 && delimiter != best.delimiter) {
      rival = delimiter;
    }
  }
  const auto spell = [](char c) { return c == '\t' ? "tab" : fmt::format("'{}'", c); };
  if (rival != 0) {
    notices.push_back({"", fmt::format("The separator is ambiguous and is read as {}; --delimiter "
                                       "{} reads the file the other way.",
                                       spell(best.delimiter), spell(rival))});
  }
  return best;
}

void check_quotes(const CsvScanner& scanner, Dialect dialect) {
  // Tab-separated text often has no quoting at all, and then a lone quote is just a character.
  if (scanner.unclosed_line() == 0 || dialect.delimiter == '\t') return;
  throw Error(
      fmt::format("the quote on line {} is never closed; close it, or get a new copy if "
                  "the file was cut short",
                  scanner.unclosed_line()));
}

}  // namespace

Sheet read_csv(const Bytes& text, char delimiter, char usual, const Control& control) {
  const auto body = find_body(text.view());
  if (delimiter == 0) delimiter = body.declared_delimiter;
  Sheet sheet;
  const auto dialect = delimiter != 0 ? try_delimiter(body.text, delimiter).first
                                      : sniff(body.text, usual, sheet.notices);
  sheet.delimiter = dialect.delimiter;
  sheet.open = [text, body, dialect, &control]() -> ReadBlock {
    return [=, &control,
            scanner = CsvScanner(body.text, dialect, body.first_line)](Block& block) mutable {
      const auto left = scanner.bytes_left();
      const auto done = body.text.size() - left;
      if (done > 0 && body.text.size() > 100 * limit::megabyte) {
        control.report({"Loading megabytes", static_cast<std::int64_t>(done / limit::megabyte),
                        static_cast<std::int64_t>(body.text.size() / limit::megabyte)});
      }
      text.release(done - std::min(done, 32 * limit::megabyte));
      block.clear();
      while (!block.full(left - scanner.bytes_left()) && scanner.scan_row(block)) continue;
      check_quotes(scanner, dialect);
      return block.size() > 0;
    };
  };
  return sheet;
}

}  // namespace rowsight::load
