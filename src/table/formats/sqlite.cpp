#include "table/formats/sqlite.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include "table/formats/choice.h"
#include "table/formats/spool.h"
#include "table/limits.h"
#include "util/text.h"

namespace rowsight::load {
namespace {

[[noreturn]] void fail(sqlite3* database) {
  throw Error(fmt::format("SQLite says '{}'; close programs that write to it, or get a new copy",
                          sqlite3_errmsg(database)));
}

class Statement {
 public:
  Statement(sqlite3* database, const std::string& sql) : database_(database) {
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(database, sql.c_str(), -1, &statement, nullptr) != SQLITE_OK) {
      fail(database);
    }
    statement_.reset(statement);
  }

  bool next() {
    const int status = sqlite3_step(statement_.get());
    if (status != SQLITE_ROW && status != SQLITE_DONE) fail(database_);
    return status == SQLITE_ROW;
  }
  [[nodiscard]] int width() const { return sqlite3_column_count(statement_.get()); }
  [[nodiscard]] std::string name(int column) const {
    return sqlite3_column_name(statement_.get(), column);
  }

  /// The cell points into `text`.
  Cell read(int column, std::string& text) const {
    const int type = sqlite3_column_type(statement_.get(), column);
    if (type == SQLITE_FLOAT) {
      return Cell(text = fmt::to_string(sqlite3_column_double(statement_.get(), column)),
                  Origin::stored);
    }
    const auto* start = sqlite3_column_text(statement_.get(), column);
    const std::span bytes(start, sqlite3_column_bytes(statement_.get(), column));
    text.assign(bytes.begin(), bytes.end());
    if (type == SQLITE_BLOB) text = fmt::format("0x{:02x}", fmt::join(bytes, ""));
    return Cell(text, type == SQLITE_INTEGER ? Origin::stored : Origin::typed);
  }

 private:
  sqlite3* database_;
  std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> statement_{nullptr, sqlite3_finalize};
};

void read_table(sqlite3* database, Sheet& sheet, const Workspace& workspace) {
  Statement rows(database, "SELECT * FROM \"" + replace_all(sheet.name, "\"", "\"\"") + '"');
  sheet.header.emplace();
  for (int column = 0; column < rows.width(); ++column) sheet.header->push_back(rows.name(column));
  Spool spool(workspace);
  std::vector<std::string> texts(rows.width());
  std::vector<Cell> cells(rows.width());
  while (rows.next()) {
    for (int column = 0; column < rows.width(); ++column) {
      cells[column] = rows.read(column, texts[column]);
    }
    spool.add({cells, spool.rows() + 1});
  }
  sheet.open = spool.finish();
}

}  // namespace

std::vector<Sheet> read_sqlite(const std::string& path, const std::string& wanted,
                               const Workspace& workspace) {
  sqlite3* database = nullptr;
  const int status = sqlite3_open_v2(std::filesystem::absolute(path).c_str(), &database,
                                     SQLITE_OPEN_READONLY, nullptr);
  const std::unique_ptr<sqlite3, decltype(&sqlite3_close)> owned(database, sqlite3_close);
  if (status != SQLITE_OK) fail(database);
  sqlite3_busy_timeout(database, 5000);
  Statement(database, "BEGIN").next();  // So that all tables are read as of one moment.

  std::vector<Sheet> sheets;
  Statement tables(
      database,
      "SELECT name FROM sqlite_schema WHERE name IN (SELECT name FROM pragma_table_list"
      " WHERE type = 'table') AND type = 'table' AND name NOT GLOB 'sqlite_*'");
  while (tables.next()) {
    tables.read(0, sheets.emplace_back(Sheet{.row_word = "row", .may_have_totals = false}).name);
  }
  keep_wanted(sheets, wanted);
  limit::check_tables(sheets.size());
  for (auto& sheet : sheets) read_table(database, sheet, workspace);
  return sheets;
}

}  // namespace rowsight::load
