#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rowsight::load {

/// A JSON value that remembers its line, and its numbers digit for digit.
struct JsonNode {
  enum class Type : std::uint8_t { null, literal, string, array, object };

  Type type = Type::null;
  std::string key;   ///< In its parent, if that is an object.
  std::string text;  ///< Of a string, number or boolean.
  std::int64_t line = 0;
  std::vector<JsonNode> children;

  [[nodiscard]] bool is_nested() const { return type == Type::array || type == Type::object; }
  [[nodiscard]] std::string to_json() const;
};

/// Gets a finished element of an array, after its unfinished ancestors from the root down. Returns
/// true to take it out of the tree, so that a long array is never in memory as a whole.
using TakeElement =
    std::function<bool(std::span<const JsonNode> ancestors, const JsonNode& element)>;

/// Parses one value after another. It allows comments, a code fence, NaN and a comma after the last
/// item.
class JsonParser {
 public:
  explicit JsonParser(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool done();
  JsonNode parse(const TakeElement& take);

 private:
  std::string_view rest_;
  std::int64_t line_ = 1;
};

}  // namespace rowsight::load
