#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>

#include "rowsight/value.h"

namespace rowsight {

enum class LastLine : std::uint8_t { whole, may_be_torn };

/// The message without the library's "[json.exception...]" tag.
std::string_view reason(const nlohmann::json::exception& fault);

nlohmann::json read_json(const std::filesystem::path& file);
/// Calls `take` with each line that is not blank, and its number. A line that is not JSON, or that
/// `take` cannot use, ends in an `Error` that names the file and the line.
/// With `may_be_torn`, text after the last line break is ignored.
void read_json_lines(const std::filesystem::path& file,
                     const std::function<void(const nlohmann::json&, std::size_t)>& take,
                     LastLine last = LastLine::whole);

/// A list of lists of cells. A bare cell stands for a row of one.
std::vector<std::vector<Value>> rows_from(const nlohmann::json& rows);
/// A string as it is, null as nothing, and anything else as it is written.
std::string text_from(const nlohmann::json& cell);

}  // namespace rowsight
