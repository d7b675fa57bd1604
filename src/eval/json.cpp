#include "eval/json.h"

#include <fmt/format.h>

#include "rowsight/error.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight {
namespace {

using nlohmann::json;

Value value_from(const json& cell) {
  if (cell.is_null()) return {};
  if (cell.is_boolean()) return cell.get<bool>();
  if (cell.is_number_float()) return cell.get<double>();
  if (cell.is_number_unsigned() && cell.get<std::int64_t>() < 0) return Decimal{cell.dump()};
  if (cell.is_number()) return cell.get<std::int64_t>();
  return text_from(cell);
}

}  // namespace

std::string_view reason(const json::exception& fault) {
  const std::string_view message = fault.what();
  return message.substr(message.find(' ') + 1);
}

json read_json(const std::filesystem::path& file) {
  auto content = json::parse(read_file(file), nullptr, false);
  if (content.is_discarded())
    throw Error(fmt::format("'{}' is not valid JSON; fetch it again.", file.string()));
  return content;
}

void read_json_lines(const std::filesystem::path& file,
                     const std::function<void(const json&, std::size_t)>& take, LastLine last) {
  auto content = read_file(file);
  if (last == LastLine::may_be_torn) content.erase(content.rfind('\n') + 1);
  std::size_t number = 0;
  const auto refusal = [&](std::string_view why) {
    return Error(fmt::format("Cannot use line {} of '{}': {}.", number, file.string(), why));
  };
  for (const auto& line : split(content, "\n")) {
    ++number;
    if (trim(line).empty()) continue;
    const auto record = json::parse(line, nullptr, false);
    if (!record.is_object()) throw refusal("each line must be one JSON object");
    try {
      take(record, number);
    } catch (const json::exception& fault) {
      throw refusal(reason(fault));
    } catch (const Error& fault) {
      throw refusal(fault.what());
    }
  }
}

std::vector<std::vector<Value>> rows_from(const json& rows) {
  std::vector<std::vector<Value>> values;
  for (const auto& row : rows) {
    auto& cells = values.emplace_back();
    if (!row.is_array()) {
      cells.push_back(value_from(row));
      continue;
    }
    for (const auto& cell : row) cells.push_back(value_from(cell));
  }
  return values;
}

std::string text_from(const json& cell) {
  if (cell.is_null()) return {};
  return cell.is_string() ? cell.get<std::string>() : cell.dump();
}

}  // namespace rowsight
