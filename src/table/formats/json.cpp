#include "table/formats/json.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "table/formats/json_tree.h"
#include "table/formats/spool.h"
#include "table/limits.h"
#include "table/values/text.h"
#include "util/text.h"

namespace rowsight::load {
namespace {

using Type = JsonNode::Type;

/// Turns records into rows, adding a column for each new key.
class Records {
 public:
  explicit Records(const Workspace& workspace) : spool_(workspace) {}

  void add(const JsonNode& record) {
    cells_.clear();
    texts_.clear();
    if (record.type == Type::array) {
      for (const auto& item : record.children) cells_.push_back(cell_of(item));
    } else {
      flatten(record, record.type == Type::object ? "" : "value");
    }
    spool_.add({cells_, record.line});
  }

  [[nodiscard]] std::int64_t rows() const { return spool_.rows(); }

  /// Rows that were arrays have no names, so a header is looked for among them.
  Sheet finish(std::string name) {
    Sheet sheet{.name = std::move(name), .open = spool_.finish(), .may_have_totals = false};
    if (paths_.empty()) return sheet;
    sheet.header.emplace();
    for (std::size_t i = 0; i < paths_.size(); ++i) {
      const auto& path = paths_[i];
      const auto inside = [&](const std::string& other) { return other.starts_with(path + '\0'); };
      // "address": null, where other records have an object, is no column of its own.
      const bool only_parent = !filled_[i] && std::ranges::any_of(paths_, inside);
      sheet.header->push_back(only_parent ? "" : replace_all(path, {"\0", 1}, "_"));
    }
    return sheet;
  }

 private:
  Cell cell_of(const JsonNode& node) {
    if (node.is_nested()) return Cell(texts_.emplace_back(node.to_json()));
    return Cell(node.text, node.type == Type::literal ? Origin::stored : Origin::typed);
  }

  void flatten(const JsonNode& node, const std::string& path) {
    if (node.type == Type::object) {
      for (const auto& child : node.children) {
        flatten(child, path.empty() ? child.key : path + '\0' + child.key);
      }
      return;
    }
    const auto [entry, added] = positions_.try_emplace(path, paths_.size());
    if (added) {
      if (paths_.size() == limit::columns) limit::refuse_columns();
      paths_.push_back(path);
      filled_.push_back(false);
    }
    if (cells_.size() <= entry->second) cells_.resize(entry->second + 1);
    cells_[entry->second] = cell_of(node);
    if (node.type != Type::null) filled_[entry->second] = true;
  }

  Spool spool_;
  std::vector<std::string> paths_;  ///< Keys from the outside in, with NUL between them.
  std::vector<bool> filled_;
  std::unordered_map<std::string, std::size_t> positions_;
  std::vector<Cell> cells_;
  std::deque<std::string> texts_;
};

std::string path_of(std::span<const JsonNode> ancestors) {
  std::string path;
  for (const auto& node : ancestors.subspan(1)) path += (path.empty() ? "" : "_") + node.key;
  return path;
}

bool all_are(const JsonNode& node, Type type) {
  return !node.children.empty() &&
         std::ranges::all_of(node.children, [&](const auto& child) { return child.type == type; });
}

/// {"a": [1, 2], "b": [3, 4]}, or {"a": {"0": 1, "1": 2}, ...} as pandas writes it.
bool holds_columns(const JsonNode& root) {
  const auto numbered = [](const JsonNode& item) {
    return !item.is_nested() && std::ranges::all_of(item.key, is_digit);
  };
  return root.type == Type::object && !root.children.empty() &&
         std::ranges::all_of(root.children, [&](const JsonNode& column) {
           const auto& first = root.children[0].children;
           return !column.children.empty() && std::ranges::all_of(column.children, numbered) &&
                  std::ranges::equal(column.children, first, {}, &JsonNode::key, &JsonNode::key);
         });
}

/// The rows of a document that has no array of records.
void add_remaining(JsonNode root, Records& records) {
  if (holds_columns(root)) {
    for (std::size_t row = 0; row < root.children[0].children.size(); ++row) {
      JsonNode record{.type = Type::object, .line = root.children[0].children[row].line};
      for (auto& column : root.children) {
        record.children.emplace_back(std::move(column.children[row])).key = column.key;
      }
      records.add(record);
    }
  } else if (root.type == Type::array) {
    for (const auto& item : root.children) records.add(item);
  } else if (all_are(root, Type::object) && root.children.size() > 1) {
    for (auto& record : root.children) {
      record.children.insert(record.children.begin(), {Type::string, "key", record.key});
      records.add(record);
    }
  } else if (!root.children.empty()) {
    records.add(root);
  }
}

/// Names for rows that are arrays, as in {"columns": ["a", "b"], "data": [[1, 2]]}.
std::optional<std::vector<std::string>> names_beside(const JsonNode& root) {
  for (const auto& child : root.children) {
    if (!is_one_of(child.key, " columns header headers fields ") || !all_are(child, Type::string)) {
      continue;
    }
    std::vector<std::string> names;
    std::ranges::transform(child.children, std::back_inserter(names), &JsonNode::text);
    if (names.size() > limit::columns) limit::refuse_columns();
    return names;
  }
  return std::nullopt;
}

std::string describe_wrapper(const JsonNode& root) {
  std::vector<std::string> facts;
  for (const auto& child : root.children) {
    if (!child.text.empty() && !child.key.empty()) facts.push_back(child.key + ": " + child.text);
  }
  return one_line(abbreviate(join(facts, ", "), 1000));
}

/// Nothing if the text holds more than one value.
std::optional<std::vector<Sheet>> read_document(std::string_view text, const Workspace& workspace) {
  std::map<std::string, Records> tables;
  const auto table = [&](const std::string& path) -> Records& {
    limit::check_tables(tables.size());
    return tables.try_emplace(path, workspace).first->second;
  };
  JsonParser parser(text);
  if (parser.done()) return std::vector<Sheet>();
  auto root = parser.parse([&](std::span<const JsonNode> ancestors, const JsonNode& element) {
    if (std::ranges::count(ancestors, Type::array, &JsonNode::type) > 1) return false;
    table(path_of(ancestors)).add(element);
    return true;
  });
  if (!parser.done()) return std::nullopt;

  const auto caption = tables.empty() ? "" : describe_wrapper(root);
  const auto names = names_beside(root);
  if (tables.empty()) add_remaining(std::move(root), table(""));
  std::multimap<std::int64_t, Sheet, std::greater<>> by_length;
  for (auto& [path, records] : tables) by_length.emplace(records.rows(), records.finish(path));
  std::vector<Sheet> sheets;
  for (auto& [rows, sheet] : by_length) {
    sheet.caption = caption;
    if (!sheet.header) sheet.header = names;
    sheets.push_back(std::move(sheet));
  }
  return sheets;
}

}  // namespace

std::vector<Sheet> read_json(std::string_view text, bool one_per_line, const Workspace& workspace) {
  if (!one_per_line) {
    if (auto sheets = read_document(text, workspace)) return std::move(*sheets);
  }
  Records records(workspace);
  for (JsonParser parser(text); !parser.done();) {
    const auto value = parser.parse(nullptr);
    if (value.type == Type::array && all_are(value, Type::object)) {
      for (const auto& record : value.children) records.add(record);
    } else {
      records.add(value);
    }
  }
  return {records.finish("")};
}

}  // namespace rowsight::load
