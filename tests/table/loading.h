#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "table/catalog.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight {

/// Writes files into a folder of its own, loads them, and spells what was loaded.
class Loading : public testing::Test {
 protected:
  std::string write(const std::string& name, std::string_view content) {
    const auto path = dir.path() / name;
    make_private_dir(path.parent_path());
    write_file_atomically(path, content);
    return path.string();
  }

  void load(const std::vector<Source>& sources) {
    catalog = load_catalog(sources, options, dir.path() / ".cache", control);
  }

  /// Loads one file and spells its table as `table()` does.
  std::string read(std::string_view content, const std::string& name = "data.csv") {
    load({write(name, content)});
    return table();
  }

  /// The message with which the file is refused.
  std::string refusal(std::string_view content, const std::string& name = "data.csv") {
    try {
      return "loaded " + read(content, name);
    } catch (const Error& error) {
      return error.what();
    }
  }

  /// "a|1; b|2", with NULL as "~".
  std::string rows(const std::string& sql) {
    std::vector<std::string> lines;
    for (const auto& row : catalog.database->query(sql).rows) {
      std::vector<std::string> cells;
      cells.reserve(row.size());
      for (const auto& value : row) cells.push_back(is_null(value) ? "~" : to_text(value));
      lines.push_back(join(cells, "|"));
    }
    return join(lines, "; ");
  }

  /// "name|count: a|1; b|2".
  std::string table() { return of_columns(&Column::name) + ": " + rows("FROM t"); }
  std::string types() { return of_columns(&Column::type); }

  std::string notices() {
    std::string all;
    for (const auto& notice : catalog.tables[0].notices) all += notice.text + "\n";
    return all;
  }

  TempDir dir;
  LoadOptions options;
  Control control;
  Catalog catalog;

 private:
  std::string of_columns(std::string Column::* field) {
    std::vector<std::string> texts;
    for (const auto& column : catalog.tables[0].columns) texts.push_back(column.*field);
    return join(texts, "|");
  }
};

}  // namespace rowsight
