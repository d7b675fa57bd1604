#include "reader/passages.h"

#include <unicode/brkiter.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/utext.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <set>
#include <span>

#include "util/text.h"

namespace rowsight {
namespace {

std::string_view from_to(std::string_view first, std::string_view last) {
  return {first.begin(), last.end()};
}

enum class Sort : std::uint8_t { gap, letter, digit, ideograph };

Sort sort_of(UChar32 c) {
  if (c < 0) return Sort::gap;
  if (u_isdigit(c) != 0) return Sort::digit;
  if (u_isalpha(c) == 0 && (U_GET_GC_MASK(c) & U_GC_M_MASK) == 0) return Sort::gap;
  UErrorCode status = U_ZERO_ERROR;
  const bool unspaced = uscript_breaksBetweenLetters(uscript_getScript(c, &status)) != 0;
  return unspaced ? Sort::ideograph : Sort::letter;
}

/// A place to cut at or shortly before `at`: after a sentence, a word, or at least a character.
std::size_t cut_near(std::string_view text, std::size_t at, std::size_t slack) {
  const auto window = text.substr(at - slack, slack);
  for (const std::string_view gap : {"\n", ". ", " "})
    if (const auto found = window.rfind(gap); found != std::string_view::npos)
      return at - slack + found + gap.size();
  for (int step = 1; step < U8_MAX_LENGTH && U8_IS_TRAIL(text[at]); ++step) --at;
  return at;
}

/// The beginnings of the words, so that "refunds" meets "refunded".
std::set<std::string> stems_of(std::string_view text) {
  constexpr std::size_t stem_bytes = 5;
  std::set<std::string> stems;
  for (const auto word : word_spans(text)) {
    auto stem = fold(word);
    if (stem.size() > 3 && stem.ends_with('s')) stem.pop_back();
    stems.insert(stem.substr(0, stem_bytes));
  }
  return stems;
}

std::size_t index_of_likest(std::span<const std::string_view> sentences, std::string_view query) {
  const auto wanted = stems_of(query);
  std::map<std::string, std::vector<std::size_t>> holders;
  for (std::size_t i = 0; i < sentences.size(); ++i)
    for (const auto& stem : stems_of(sentences[i]))
      if (wanted.contains(stem)) holders[stem].push_back(i);

  std::vector<double> weights(sentences.size());
  for (const auto& [stem, holding] : holders) {
    const auto rarity =
        std::log(static_cast<double>(sentences.size() + 1) / static_cast<double>(holding.size()));
    // Short words are mostly grammar.
    for (const auto i : holding)
      weights[i] += rarity * static_cast<double>(stem.size() * stem.size());
  }
  return std::ranges::max_element(weights) - weights.begin();
}

std::vector<std::string> folded(const std::vector<std::string_view>& words) {
  std::vector<std::string> plain(words.size());
  std::ranges::transform(words, plain.begin(), fold);
  return plain;
}

}  // namespace

std::vector<std::string_view> sentences_of(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  // "ss=standard" knows abbreviations such as "Mr.".
  thread_local const std::unique_ptr<icu::BreakIterator> breaks(
      icu::BreakIterator::createSentenceInstance("en@ss=standard", status));
  const icu::LocalUTextPointer utf8(
      utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
  breaks->setText(utf8.getAlias(), status);
  std::vector<std::string_view> sentences;
  for (int begin = breaks->first(), end = breaks->next(); end != icu::BreakIterator::DONE;
       begin = end, end = breaks->next())
    if (const auto sentence = trim(text.substr(begin, end - begin)); !sentence.empty())
      sentences.push_back(sentence);
  return sentences;
}

std::vector<std::string_view> word_spans(std::string_view text) {
  std::vector<std::string_view> words;
  auto previous = Sort::gap;
  for (std::size_t at = 0; at < text.size();) {
    const auto begin = at;
    UChar32 c = 0;
    U8_NEXT(text, at, text.size(), c);  // NOLINT(bugprone-inc-dec-in-conditions): ICU's macro
    const auto character = text.substr(begin, at - begin);
    const auto sort = sort_of(c);
    if (sort == previous && (sort == Sort::letter || sort == Sort::digit))
      words.back() = from_to(words.back(), character);
    else if (sort != Sort::gap)
      words.push_back(character);
    previous = sort;
  }
  return words;
}

std::vector<std::string_view> pieces_of(std::string_view text,
                                        const std::function<bool(std::string_view)>& fits) {
  constexpr std::size_t smallest = 32;
  constexpr std::size_t overlap_share = 6;
  std::vector<std::string_view> pieces;
  for (auto size = text.size();;) {
    const auto piece =
        size >= text.size() ? text : text.substr(0, cut_near(text, size, size / overlap_share));
    if (size > smallest && !fits(piece)) {
      size = size * 3 / 4;
      continue;
    }
    pieces.push_back(piece);
    if (piece.size() == text.size()) return pieces;
    const auto overlap = piece.size() / overlap_share;
    text.remove_prefix(cut_near(text, piece.size() - overlap, overlap / 2));
  }
}

std::string_view sentence_like(std::string_view text, std::string_view query) {
  const auto sentences = sentences_of(text);
  return sentences.empty() ? text : sentences[index_of_likest(sentences, query)];
}

std::vector<std::string_view> key_sentences(std::string_view text, std::string_view question) {
  const auto likest = sentence_like(text, question);
  const auto opening = sentence_like(text, "");
  if (likest == opening) return {likest};
  return {likest, opening};
}

std::string_view sentences_around(std::string_view text, std::string_view span) {
  auto around = span;
  for (const auto sentence : sentences_of(text)) {
    if (sentence.end() <= span.begin() || sentence.begin() >= span.end()) continue;
    around = {std::min(around.begin(), sentence.begin()), std::max(around.end(), sentence.end())};
  }
  return around;
}

std::optional<std::string_view> find_words(std::string_view text, std::string_view wanted,
                                           std::string_view hint) {
  const auto wanted_words = word_spans(wanted);
  if (wanted_words.empty()) {
    const auto at = wanted.empty() ? std::string_view::npos : text.find(wanted);
    return at == std::string_view::npos ? std::nullopt
                                        : std::optional(text.substr(at, wanted.size()));
  }
  const auto words = word_spans(text);
  const auto haystack = folded(words);
  const auto needle = folded(wanted_words);
  const auto lead = static_cast<std::size_t>(wanted_words.front().data() - wanted.data());
  std::vector<std::string_view> exact;
  std::optional<std::string_view> loose;
  for (std::size_t i = 0; i + needle.size() <= words.size(); ++i) {
    if (!std::ranges::equal(needle, std::span(haystack).subspan(i, needle.size()))) continue;
    const auto at = static_cast<std::size_t>(words[i].data() - text.data());
    if (at >= lead && text.substr(at - lead).starts_with(wanted))
      exact.push_back(text.substr(at - lead, wanted.size()));
    if (!loose) loose = from_to(words[i], words[i + needle.size() - 1]);
  }
  if (exact.empty()) return loose;
  if (hint.empty()) return exact.front();
  constexpr std::size_t most_compared = 16;
  std::vector<std::string_view> sentences;
  for (std::size_t i = 0; i < std::min(exact.size(), most_compared); ++i)
    sentences.push_back(sentences_around(text, exact[i]));
  return exact[index_of_likest(sentences, hint)];
}

std::string_view longest_common_words(std::string_view text, std::string_view other) {
  const auto words = word_spans(text);
  const auto ours = folded(words);
  const auto theirs = folded(word_spans(other));
  std::string_view best;
  for (auto begin = ours.begin(); begin != ours.end(); ++begin)
    for (auto from = theirs.begin(); from != theirs.end(); ++from) {
      const auto end = std::mismatch(begin, ours.end(), from, theirs.end()).first;
      if (end == begin) continue;
      const auto run = from_to(words[begin - ours.begin()], words[end - ours.begin() - 1]);
      if (run.size() > best.size()) best = run;
    }
  return best;
}

}  // namespace rowsight
