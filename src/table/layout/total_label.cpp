#include "table/layout/total_label.h"

#include <algorithm>
#include <bitset>
#include <unordered_map>

#include "table/values/text.h"
#include "util/text.h"

namespace rowsight::load {
namespace {

enum class Word : std::uint8_t { other, total, subtotal, average, prefix, hint };

class Vocabulary {
 public:
  Vocabulary() {
    add(Word::total,
        "total totaal totale totalt totali totaux summe gesamt insgesamt summa suma somme razem "
        "celkem toplam yhteensä итого Итого ИТОГО всего Всего 合计 合計 总计 總計 総計 합계");
    add(Word::subtotal,
        "totals subtotal subtotals sub-total sous-total zwischensumme gesamtsumme gesamtergebnis "
        "subtotaal subtotale 小计 小計 소계");
    add(Word::average, "average avg mean durchschnitt moyenne promedio");
    add(Word::prefix, "grand sub");
    add(Word::hint, "all overall sum");
  }

  /// Tells by three bytes at each end that most texts start and end with none of the words.
  [[nodiscard]] bool may_match(std::string_view text) const {
    return text.size() >= 3 && text.size() <= 80 &&
           (starts_[hash(text, 0)] || ends_[hash(text, text.size() - 3)] || text.back() == ':');
  }

  [[nodiscard]] Word find(std::string_view word) const {
    const auto found = words_.find(ascii_lower(word.substr(0, 15)));
    return found == words_.end() ? Word::other : found->second;
  }

 private:
  static constexpr unsigned hash_bits = 16;

  static std::uint32_t hash(std::string_view text, std::size_t at) {
    const auto lower = [&](int i) { return static_cast<unsigned char>(text[at + i]) | 0x20U; };
    return (lower(0) << 16U | lower(1) << 8U | lower(2)) * 2654435761U >> (32 - hash_bits);
  }

  void add(Word meaning, std::string_view list) {
    for (const auto& word : split(list, " ")) {
      words_[word] = meaning;
      starts_.set(hash(word, 0));
      ends_.set(hash(word, word.size() - 3));
    }
  }

  std::unordered_map<std::string, Word> words_;
  std::bitset<1U << hash_bits> starts_;
  std::bitset<1U << hash_bits> ends_;
};

const Vocabulary& vocabulary() {
  static const Vocabulary words;
  return words;
}

}  // namespace

TotalLabel total_label(std::string_view text) {
  const bool colon = take_suffix(text, ":");
  text = trim_cell(text);
  const auto first_end = std::min(text.find(' '), text.find("\u00a0"));
  const auto first = vocabulary().find(text.substr(0, first_end));
  if (first_end == std::string_view::npos) {
    if (first == Word::subtotal || (first == Word::total && colon)) return TotalLabel::certain;
    if (first == Word::total) return TotalLabel::bare;
    if (first == Word::average) return TotalLabel::average;
    return first == Word::hint ? TotalLabel::partial : TotalLabel::none;
  }
  const auto last = vocabulary().find(text.substr(text.find_last_of(" \xa0") + 1));
  if (first == Word::prefix && last == Word::total) return TotalLabel::certain;
  const bool names_group = last == Word::total && std::ranges::count(text, ' ') <= 3 &&
                           text.find(" in ") == std::string_view::npos;
  if (names_group || first == Word::subtotal || last == Word::subtotal ||
      ascii_lower(text).starts_with("grand total")) {
    return TotalLabel::bare;
  }
  const bool hints = first == Word::total || last == Word::total || first == Word::hint;
  return hints ? TotalLabel::partial : TotalLabel::none;
}

TotalLabel total_label(const Row& row) {
  constexpr int cells_looked_at = 3;
  if (row.known_total) return TotalLabel::certain;
  const auto& words = vocabulary();
  auto label = TotalLabel::none;
  int seen = 0;
  for (const Cell cell : row.cells) {
    if (cell.empty()) continue;
    if (words.may_match(cell.text())) label = std::max(label, total_label(cell.text()));
    if (++seen == cells_looked_at) break;
  }
  return label;
}

}  // namespace rowsight::load
