#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "eval/dataset.h"

// One reader for each native layout. `file` is the one that holds a split's questions.

namespace rowsight {

std::vector<Item> read_wikitq(const std::filesystem::path& file);
/// With `small`, only the statements on the tables of the small test set.
std::vector<Item> read_tabfact(const std::filesystem::path& file, bool small);
std::vector<Item> read_hitab(const std::filesystem::path& file, bool raw_layout);
std::vector<Item> read_tablebench(const std::filesystem::path& file);
/// rowsight's own JSON Lines form.
std::vector<Item> read_questions(const std::filesystem::path& file);

/// The file's lines, without their endings or a byte order mark. Blank ones are kept.
std::vector<std::string> read_lines(const std::filesystem::path& file);
/// A benchmark's table, named `t`, whose first row is the header. Short rows are padded.
Grid make_grid(std::vector<std::vector<std::string>> rows, std::string caption);

}  // namespace rowsight
