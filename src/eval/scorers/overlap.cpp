// Measures of how much two texts share: exact match, BLEU and ROUGE-L.
#include <algorithm>
#include <cmath>
#include <map>

#include "eval/scorers/scorers.h"
#include "eval/scorers/unicode.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t longest_ngram = 4;
constexpr std::size_t shortest_stemmed = 4;

/// The "13a" tokeniser of the WMT evaluation scripts.
Texts bleu_tokens(std::string_view original) {
  static const Pattern symbol(R"(([\x21-\x26\x28-\x2b\x2f\x3a-\x40\x5b-\x60\x7b-\x7e]))");
  static const Pattern stop_after_word("([^0-9])([.,])");
  static const Pattern stop_before_word("([.,])([^0-9])");
  static const Pattern dash_after_digit("([0-9])-");
  std::string text(trim(original));
  for (const auto& [from, to] : {std::pair{"<skipped>", ""},
                                 {"-\n", ""},
                                 {"&quot;", "\""},
                                 {"&amp;", "&"},
                                 {"&lt;", "<"},
                                 {"&gt;", ">"}})
    text = replace_all(text, from, to);
  text = symbol.replace(" " + text + " ", " $1 ");
  text = stop_before_word.replace(stop_after_word.replace(text, "$1 $2 "), " $1 $2");
  return words(dash_after_digit.replace(text, "$1 - "));
}

std::map<std::string, int> ngrams(std::span<const std::string> tokens, std::size_t n) {
  std::map<std::string, int> counts;
  for (std::size_t at = 0; at + n <= tokens.size(); ++at)
    ++counts[join(tokens.subspan(at, n), " ")];
  return counts;
}

int shared_ngrams(const Texts& predicted, const Texts& gold, std::size_t n) {
  auto available = ngrams(gold, n);
  int shared = 0;
  for (const auto& [ngram, count] : ngrams(predicted, n))
    shared += std::min(count, available[ngram]);
  return shared;
}

Texts rouge_tokens(std::string_view text, Stemming stemming) {
  static const Pattern other("[^a-z0-9]+");
  auto tokens = words(other.replace(lower(text), " "));
  for (auto& token : tokens)
    if (stemming == Stemming::on && token.size() >= shortest_stemmed) token = porter_stem(token);
  return tokens;
}

std::size_t common_subsequence(const Texts& a, const Texts& b) {
  std::vector<std::size_t> lengths(b.size() + 1);
  for (const auto& token : a) {
    const auto before = lengths;
    for (std::size_t j = 0; j < b.size(); ++j)
      lengths[j + 1] = token == b[j] ? before[j] + 1 : std::max(before[j + 1], lengths[j]);
  }
  return lengths.back();
}

}  // namespace

std::string exact_match_form(std::string_view text) {
  static const Pattern punctuation(
      R"((?!(?<![\p{L}\d])[+-]\.?\d|(?<!\p{L})\.\d)[\p{P}\x24\x2b\x3c-\x3e\x5e\x60\x7c\x7e])");
  return join(words(punctuation.replace(lower(text), "")), " ");
}

double sentence_bleu(std::string_view predicted, std::string_view gold) {
  const auto given = bleu_tokens(predicted);
  const auto wanted = bleu_tokens(gold);
  if (shared_ngrams(given, wanted, 1) == 0) return 0;
  const auto orders = std::min(longest_ngram, given.size());
  double log_precisions = 0;
  double smoothed = 1;
  for (std::size_t n = 1; n <= orders; ++n) {
    const auto shared = shared_ngrams(given, wanted, n);
    if (shared == 0) smoothed /= 2;
    log_precisions +=
        std::log((shared == 0 ? smoothed : shared) / static_cast<double>(given.size() - n + 1));
  }
  const auto shortfall = static_cast<double>(wanted.size()) / static_cast<double>(given.size());
  return std::exp(log_precisions / static_cast<double>(orders) + std::min(0.0, 1 - shortfall));
}

double rouge_l(std::string_view predicted, std::string_view gold, Stemming stemming) {
  const auto given = rouge_tokens(predicted, stemming);
  const auto wanted = rouge_tokens(gold, stemming);
  if (given.empty() || wanted.empty()) return 0;
  return 2 * static_cast<double>(common_subsequence(given, wanted)) /
         static_cast<double>(given.size() + wanted.size());
}

}  // namespace rowsight
