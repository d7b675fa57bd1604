#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rowsight/value.h"

// The official scorers are reproduced with their oddities, since scores must be comparable.

namespace rowsight {

using Texts = std::vector<std::string>;

/// WikiTQ's denotation accuracy. `canonical` runs parallel to `gold`.
bool wikitq_match(const Texts& predicted, const Texts& gold, const Texts& canonical);
/// HiTab's execution accuracy, on matrices. One row, or one column, is a list.
bool hitab_match(const std::vector<Texts>& predicted, const std::vector<Texts>& gold);

/// What TableBench does to both texts before any of its metrics.
std::string tablebench_normalize(std::string_view text);
/// The share of the gold's comma-separated parts that are matched: exactly, or within a percentage.
double tablebench_match(std::string_view predicted, std::string_view gold,
                        std::optional<int> tolerance = std::nullopt);

/// Whether some choice of the predicted columns holds the expected rows.
bool rows_match(const std::vector<std::vector<Value>>& predicted,
                const std::vector<std::vector<Value>>& expected, bool ordered);
bool spelling_match(std::string_view predicted, const Texts& accepted);
/// The verdict of a text that is, or begins with, "yes", "no", "true" or "false".
std::optional<bool> truth_in(std::string_view text);
/// From 1, for an English month's name or its first three letters, in lower case.
std::optional<int> month_number(std::string_view name);

/// Lower case, with no punctuation but numbers' signs and decimal points, and single spaces.
std::string exact_match_form(std::string_view text);
/// sacreBLEU's default sentence score, from 0 to 1.
double sentence_bleu(std::string_view predicted, std::string_view gold);

enum class Stemming : std::uint8_t { off, on };
/// The F-measure of the longest common subsequence of words, as the rouge-score package has it.
double rouge_l(std::string_view predicted, std::string_view gold, Stemming stemming);
/// Porter's algorithm with NLTK's amendments, for a lower-case word of four letters or more.
std::string porter_stem(std::string word);

}  // namespace rowsight
