#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <unicode/unistr.h>

#include "table/export.h"
#include "table/loading.h"

namespace rowsight {
namespace {

using RoundTrip = Loading;

template <typename T>
T pick(std::vector<T> choices) {
  return *rc::gen::elementOf(std::move(choices));
}

std::int64_t between(std::int64_t low, std::int64_t high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

struct Record {
  std::string text;
  std::int64_t cents;
  std::array<std::int64_t, 3> day;  ///< Year, month, day.
};

/// The last record settles the decimal mark and the order of day and month.
std::vector<Record> any_records() {
  std::vector<Record> records(between(1, 8));
  for (auto& record : records) {
    record = {"w",
              between(-99'999'999, 99'999'999),
              {between(1950, 2049), between(1, 12), between(1, 28)}};
    for (auto count = between(0, 6); count > 0; --count) {
      record.text +=
          pick<std::string>({",", ";", "\t", "|", "\"", "\n", "\\", " ", "é", "表", "1"});
    }
    record.text += "z";
  }
  records.push_back({"last", 123, {2024, 1, 31}});
  return records;
}

Rows rows_of(const std::vector<Record>& records) {
  Rows rows{{{"Text", "VARCHAR"}, {"Sum", "DECIMAL(18,2)"}, {"Day", "DATE"}}, {}};
  for (const auto& [text, cents, day] : records) {
    const auto size = std::abs(cents);
    rows.rows.push_back(
        {text, Decimal{fmt::format("{}{}.{:02}", cents < 0 ? "-" : "", size / 100, size % 100)},
         fmt::format("{}-{:02}-{:02}", day[0], day[1], day[2])});
  }
  return rows;
}

/// One of the ways in which people and programs write a table as text.
struct Style {
  std::string delimiter = pick<std::string>({",", ";", "\t", "|"});
  std::string line_end = pick<std::string>({"\n", "\r\n", "\r"});
  bool quote_all = pick<bool>({true, false});
  std::string marks =
      pick<std::string>({".", ",", ".,", ",.", ", ", ".'"});  ///< Decimal, thousands.
  std::string amount = pick<std::string>({"{}", "${}", "{} €"});
  std::string negative = pick<std::string>({"-{}", "({})"});
  std::string date =
      pick<std::string>({"{0}-{1:02}-{2:02}", "{2}/{1}/{0}", "{1}/{2}/{0}", "{2:02}.{1:02}.{0}"});

  [[nodiscard]] std::string money(std::int64_t cents) const {
    auto digits = std::to_string(std::abs(cents) / 100);
    for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, marks.substr(1));
    digits += fmt::format("{}{:02}", marks[0], std::abs(cents) % 100);
    const auto text = fmt::format(fmt::runtime(amount), digits);
    return cents < 0 ? fmt::format(fmt::runtime(negative), text) : text;
  }

  [[nodiscard]] std::string line(std::vector<std::string> cells) const {
    for (auto& cell : cells) {
      if (!quote_all && cell.find_first_of(delimiter + "\"\n") == std::string::npos) continue;
      cell = '"' + replace_all(cell, "\"", "\"\"") + '"';
    }
    return join(cells, delimiter) + line_end;
  }
};

std::string as_utf16(const std::string& text) {
  const auto wide = icu::UnicodeString::fromUTF8("\ufeff" + text);
  return {reinterpret_cast<const char*>(wide.getBuffer()),
          static_cast<std::size_t>(wide.length()) * 2};
}

RC_GTEST_FIXTURE_PROP(RoundTrip, EveryDialectReadsBackTheSame, ()) {
  const auto records = any_records();
  const Style style;
  const bool titled = pick<bool>({true, false});
  auto text = titled ? style.line({"A title"}) + style.line_end : "";
  text += style.line({"Text", "Sum", "Day"});
  std::int64_t line = titled ? 4 : 2;
  std::int64_t total = 0;
  std::vector<std::string> lines;
  for (const auto& [words, cents, day] : records) {
    text += style.line(
        {words, style.money(cents), fmt::format(fmt::runtime(style.date), day[0], day[1], day[2])});
    lines.push_back(std::to_string(line));
    line += 1 + std::ranges::count(words, '\n');
    total += cents;
  }
  if (pick<bool>({true, false})) text += style.line({"Total", style.money(total), ""});
  if (pick<bool>({true, false})) text += style.line_end + style.line({"Source: made up"});
  RC_LOG() << text;
  read(pick<bool>({true, false}) ? as_utf16(text) : text);
  RC_ASSERT(to_csv(catalog.database->query("FROM t")) == to_csv(rows_of(records)));
  RC_ASSERT(rows("SELECT _source_row FROM numbered.t") == join(lines, "; "));
}

RC_GTEST_FIXTURE_PROP(RoundTrip, EveryExportReadsBackTheSame, ()) {
  const auto written = rows_of(any_records());
  const auto path = dir.path() / pick<std::string>({"a.csv", "a.json", "a.parquet", "a.xlsx"});
  write_rows(written, path);
  load({path.string()});
  RC_ASSERT(to_csv(catalog.database->query("FROM t")) == to_csv(written));
}

}  // namespace
}  // namespace rowsight
