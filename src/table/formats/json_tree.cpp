#include "table/formats/json_tree.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "rowsight/error.h"
#include "table/limits.h"
#include "table/values/text.h"

namespace rowsight::load {
namespace {

using Json = nlohmann::json;

/// Hands the library one character at a time, counting lines, and mends what programs commonly
/// write outside the standard.
class Input {
 public:
  Input(std::string_view& rest, std::int64_t& line) : rest_(rest), line_(line) {}

  [[nodiscard]] bool empty() const { return rest_.empty() && mended_.empty(); }
  [[nodiscard]] char front() const { return mended_.empty() ? rest_[0] : mended_[0]; }

  void advance() {
    const char c = front();
    (mended_.empty() ? rest_ : mended_).remove_prefix(1);
    if (c == '\n' || (c == '\r' && !rest_.starts_with('\n'))) ++line_;
    if (c == '"' && !escaped_) quoted_ = !quoted_;
    escaped_ = quoted_ && c == '\\' && !escaped_;
    if (!quoted_ && mended_.empty() && !rest_.empty()) mend();
  }

 private:
  void mend() {
    if (rest_[0] == ',') {
      const auto next = rest_.find_first_not_of(" \t\r\n", 1);
      if (next < rest_.size() && (rest_[next] == ']' || rest_[next] == '}')) rest_.remove_prefix(1);
    } else if (rest_.starts_with("//")) {
      rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
    } else if (take_prefix(rest_, "NaN")) {
      mended_ = R"("NaN")";
    } else if (take_prefix(rest_, "Infinity")) {
      mended_ = R"("Infinity")";
    } else if (take_prefix(rest_, "-Infinity")) {
      mended_ = R"("-Infinity")";
    }
  }

  std::string_view& rest_;
  std::int64_t& line_;
  std::string_view mended_;
  bool quoted_ = false;
  bool escaped_ = false;
};

struct InputIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  char operator*() const { return input->front(); }
  InputIterator& operator++() {
    input->advance();
    return *this;
  }
  /// Only ever compared with the end.
  bool operator==(const InputIterator& /*end*/) const { return input->empty(); }

  Input* input;
};

/// Receives the library's SAX events.
class TreeBuilder {
 public:
  using Type = JsonNode::Type;

  TreeBuilder(const std::int64_t& line, const TakeElement& take) : line_(line), take_(take) {}

  bool null() { return add(start(Type::null)); }
  bool boolean(bool value) { return add(start(Type::literal, value ? "true" : "false")); }
  bool number_integer(std::int64_t value) {
    return add(start(Type::literal, fmt::to_string(value)));
  }
  bool number_unsigned(std::uint64_t value) {
    return add(start(Type::literal, fmt::to_string(value)));
  }
  bool number_float(double /*value*/, const std::string& text) {
    return add(start(Type::literal, text));
  }
  bool string(const std::string& text) { return add(start(Type::string, text)); }
  static bool binary(const Json::binary_t& /*bytes*/) { return false; }
  bool key(const std::string& text) {
    key_ = text;
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(Type::object); }
  bool start_array(std::size_t /*size*/) { return open(Type::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                   const Json::exception& /*error*/) {
    return false;
  }

  JsonNode root;

 private:
  JsonNode start(Type type, std::string text = "") {
    if (text.size() > limit::cell_bytes) limit::refuse_cell();
    held_ += sizeof(JsonNode) + key_.size() + text.size();
    limit::check_size("one JSON value", held_, limit::held_bytes);
    return {type, std::exchange(key_, ""), std::move(text), line_, {}};
  }

  bool open(Type type) {
    if (open_.size() == limit::nesting) limit::refuse_nesting();
    held_before_.push_back(held_);
    open_.push_back(start(type));
    return true;
  }

  bool close() {
    auto node = std::move(open_.back());
    open_.pop_back();
    const auto before = held_before_.back();
    held_before_.pop_back();
    if (open_.empty() || open_.back().type != Type::array || !take_ || !take_(open_, node)) {
      return add(std::move(node));
    }
    held_ = before;
    return true;
  }

  bool add(JsonNode node) {
    (open_.empty() ? root : open_.back().children.emplace_back()) = std::move(node);
    return true;
  }

  const std::int64_t& line_;
  const TakeElement& take_;
  std::vector<JsonNode> open_;
  std::string key_;
  std::size_t held_ = 0;
  std::vector<std::size_t> held_before_;
};

}  // namespace

std::string JsonNode::to_json() const {
  if (type == Type::null) return "null";
  if (type == Type::literal) return text;
  if (type == Type::string) return Json(text).dump();
  std::string items;
  for (const auto& child : children) {
    if (!items.empty()) items += ", ";
    if (type == Type::object) items += Json(child.key).dump() + ": ";
    items += child.to_json();
  }
  return type == Type::object ? "{" + items + "}" : "[" + items + "]";
}

bool JsonParser::done() {
  take_prefix(rest_, "\ufeff");
  for (; !rest_.empty(); rest_.remove_prefix(1)) {
    if (rest_.starts_with("//") || rest_.starts_with("```")) {
      rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size() - 1));
    } else if (std::string_view(" \t\r\n,").find(rest_[0]) == std::string_view::npos) {
      return false;
    }
    if (rest_[0] == '\n') ++line_;
  }
  return true;
}

JsonNode JsonParser::parse(const TakeElement& take) {
  Input input(rest_, line_);
  TreeBuilder builder(line_, take);
  if (!Json::sax_parse(InputIterator{&input}, InputIterator{&input}, &builder,
                       Json::input_format_t::json, /*strict=*/false, /*ignore_comments=*/true)) {
    throw Error(input.empty() ? "its JSON ends too early; get a complete copy"
                              : fmt::format("line {} is not valid JSON; correct it", line_));
  }
  return std::move(builder.root);
}

}  // namespace rowsight::load
