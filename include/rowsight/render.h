#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "rowsight/answer.h"
#include "rowsight/control.h"
#include "rowsight/description.h"

namespace rowsight {

// Text for people. Control characters from tables and models are never passed on.

struct Style {
  std::size_t width = 0;  ///< The terminal's columns. With 0, no cell or row is left out.
  bool color = false;
};

/// These end in a line break, unless they are empty.
std::string render_rows(const Rows& rows, const Style& style);
/// The answer with its reading, SQL, supporting rows, other readings and notices.
std::string render_answer(const Answer& answer, const Style& style);
std::string render_tables(std::span<const TableDescription> tables, const Style& style);
/// What must be said beside the bare rows: that they are a guess or missing, and the notices.
std::string render_caveats(const Answer& answer);
std::string render_trace(std::span<const TraceStep> trace);
/// Empty when the model did nothing.
std::string render_usage(const Usage& usage);

/// One line without its break; it has a bar if the style has a width.
std::string render_progress(const Progress& progress, const Style& style);
/// "1,500 rows", "1 row".
std::string counted(std::int64_t count, std::string_view noun);
/// "830 B", "1.2 GB".
std::string render_bytes(std::int64_t bytes);
/// The text with its line breaks, and with every other control character made visible.
std::string printable(std::string_view text);

}  // namespace rowsight
