#include "server/arguments.h"

#include <algorithm>
#include <charconv>

#include "util/text.h"

namespace rowsight::server {
namespace {

constexpr std::size_t most_body_bytes = 4'000'000;

}  // namespace

Body::Body(Call& call, int most_depth) {
  std::string text;
  call.content([&](std::string_view piece) {
    text += piece;
    if (text.size() > most_body_bytes) throw TooLarge("The request is larger than 4 MB.");
  });
  const auto is_flat = [&](int depth, Json::parse_event_t, const Json&) {
    if (depth > most_depth)
      throw UsageError("The request is nested more deeply than any field allows.");
    return true;
  };
  fields_ = Json::parse(text.empty() ? "{}" : text, is_flat, false);
  if (!fields_.is_object()) throw UsageError("The request's body must be one JSON object.");
}

const Body::Json* Body::find(const std::string& name, bool (*fits)(const Json&),
                             const char* wanted) {
  known_.insert(name);
  const auto found = fields_.find(name);
  if (found == fields_.end() || found->is_null()) return nullptr;
  if (!fits(*found)) throw UsageError("The field '" + name + "' must be " + wanted + ".");
  return &*found;
}

std::string Body::text(const std::string& name) {
  const auto* found = find(name, [](const Json& value) { return value.is_string(); }, "text");
  return found != nullptr ? found->get<std::string>() : "";
}

std::vector<std::string> Body::texts(const std::string& name) {
  const auto fits = [](const Json& list) {
    return list.is_array() &&
           std::all_of(list.begin(), list.end(), [](const Json& item) { return item.is_string(); });
  };
  const auto* found = find(name, fits, "a list of texts");
  return found != nullptr ? found->get<std::vector<std::string>>() : std::vector<std::string>();
}

std::optional<std::int64_t> Body::count(const std::string& name) {
  const auto fits = [](const Json& value) {
    return value.is_number_unsigned() && value.get<std::int64_t>() >= 0;
  };
  const auto* found = find(name, fits, "a whole number, 0 or more");
  return found != nullptr ? std::optional(found->get<std::int64_t>()) : std::nullopt;
}

std::optional<double> Body::number(const std::string& name) {
  const auto fits = [](const Json& value) { return value.is_number() && value.get<double>() >= 0; };
  const auto* found = find(name, fits, "a number, 0 or more");
  return found != nullptr ? std::optional(found->get<double>()) : std::nullopt;
}

std::optional<bool> Body::flag(const std::string& name) {
  const auto* found = find(name, [](const Json& value) { return value.is_boolean(); }, "a boolean");
  return found != nullptr ? std::optional(found->get<bool>()) : std::nullopt;
}

Value Body::cell(const std::string& name) {
  const auto* found = find(name, [](const Json& value) { return value.is_primitive(); }, "a cell");
  if (found == nullptr) return {};
  if (found->is_boolean()) return found->get<bool>();
  return found->is_number() ? Value(found->get<double>()) : Value(found->get<std::string>());
}

AskOptions Body::ask_options() {
  AskOptions options;
  if (const auto method = text("method"); !method.empty()) options.method = method;
  options.trace = flag("trace").value_or(options.trace);
  options.evidence = flag("evidence").value_or(options.evidence);
  options.corrections = flag("corrections").value_or(options.corrections);
  options.limits = {count("max_rows"), count("max_tokens"), number("timeout")};
  auto& shortcuts = options.shortcuts;
  shortcuts = {flag("approximate").value_or(shortcuts.approximate), number("agreement"),
               number("confidence"),
               static_cast<std::uint32_t>(count("seed").value_or(shortcuts.seed)),
               count("candidates")};
  return options;
}

LoadOptions Body::load_options() {
  return {.sheet = text("sheet"),
          .encoding = text("encoding"),
          .delimiter = text("delimiter"),
          .header_row = count("header_row"),
          .header_depth = count("header_depth"),
          .last_row = count("last_row"),
          .totals = text("totals"),
          .decimal = text("decimal"),
          .dates = text("dates"),
          .text_columns = texts("text")};
}

void Body::finish() const {
  for (auto field = fields_.begin(); field != fields_.end(); ++field) {
    if (known_.contains(field.key())) continue;
    const auto name = abbreviate(field.key(), 60);
    const std::vector<std::string> names(known_.begin(), known_.end());
    throw UsageError("This request has no field '" + name + "'" + did_you_mean(name, names));
  }
}

Window window_of(const Call& call) {
  Window window;
  for (const auto& [name, target] :
       {std::pair("offset", &window.offset), std::pair("limit", &window.limit)}) {
    const auto found = call.parameters.find(name);
    if (found == call.parameters.end()) continue;
    const auto* end = found->second.data() + found->second.size();
    const auto [stop, problem] = std::from_chars(found->second.data(), end, *target);
    if (stop != end || problem != std::errc())
      throw UsageError("The parameter '" + found->first + "' must be a whole number.");
  }
  return window;
}

}  // namespace rowsight::server
