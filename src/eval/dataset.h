#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "eval/score.h"
#include "rowsight/control.h"
#include "rowsight/source.h"

namespace rowsight {

struct Selection;

/// Between the values of a label that has several.
inline constexpr std::string_view label_separator = "; ";

/// One question of a dataset.
struct Item {
  std::string id;  ///< Unique in its dataset.
  std::string question;
  std::string kind;
  std::map<std::string, std::string> labels;  ///< Further ways to break results down.
  /// The dataset's own names for the tables. Questions with equal names share their sources.
  std::vector<std::string> tables;
  /// Reads the tables. Empty in an item that comes from a run log.
  std::function<std::vector<Source>()> sources;
  Gold gold;
  bool as_printed = false;  ///< The loader is to keep every row, and every cell as text.
};

struct Dataset {
  std::string name;  ///< "wikitq:dev", "tablebench", or a question file's name.
  std::vector<Item> items;
};

/// `spec` and `raw_layout` are as in `EvalOptions`. A dataset given by name is downloaded once.
Dataset load_dataset(const std::string& spec, Control& control, bool raw_layout = false);

/// The selected questions, in file order.
std::vector<Item> select_items(const std::vector<Item>& items, const Selection& selection);
/// Whether a shell pattern fits the question's id, kind or one of its tables.
bool fits(const Item& item, const std::string& pattern);

}  // namespace rowsight
