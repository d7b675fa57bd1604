#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rowsight {

/// Without ASCII white space at either end.
std::string_view trim(std::string_view text);
/// Every piece, empty ones included.
std::vector<std::string> split(std::string_view text, std::string_view separator);
std::string join(std::span<const std::string> pieces, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
/// Changes ASCII letters only, so byte offsets stay valid.
std::string ascii_lower(std::string_view text);
/// For comparing: without case or accents, and with compatibility forms made plain.
std::string fold(std::string_view text);
/// At most `bytes` of the text, cut between characters, followed by "…" if anything was cut.
std::string abbreviate(std::string_view text, std::size_t bytes);

/// Insertions, deletions, replacements and swaps of neighbours, counted in bytes.
std::size_t edit_distance(std::string_view a, std::string_view b);
/// Up to three of `names` that resemble `wanted`, closest first.
std::vector<std::string> near_matches(std::string_view wanted, std::span<const std::string> names);
/// "; did you mean 'a' or 'b'?" to end an error's sentence with, or "." when nothing is near.
std::string did_you_mean(std::string_view wanted, std::span<const std::string> names);

}  // namespace rowsight
