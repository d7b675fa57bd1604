#include "table/layout/totals.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <utility>

#include "table/values/number.h"
#include "table/values/text.h"
#include "util/text.h"

namespace rowsight::load {
namespace {

constexpr std::string_view total_words =
    " total totaal totale totalt totali totaux summe gesamt insgesamt summa suma somme razem celkem"
    " toplam yhteensä итого Итого ИТОГО всего Всего 合计 合計 总计 總計 総計 합계 ";
constexpr std::string_view certain_words =
    " totals subtotal subtotals sub-total sous-total zwischensumme gesamtsumme gesamtergebnis"
    " subtotaal subtotale 小计 小計 소계 ";
constexpr std::string_view average_words = " average avg mean durchschnitt moyenne promedio ";
constexpr std::string_view other_words = " all overall sum grand sub ";

/// Tells by three bytes that a text cannot start, or end, with any of the words.
class WordFilter {
 public:
  WordFilter() {
    for (const auto list : {total_words, certain_words, average_words, other_words}) {
      for (const auto& word : split(trim(list), " ")) {
        starts_.set(hash(word.data()));
        ends_.set(hash(word.data() + word.size() - 3));
      }
    }
  }
  [[nodiscard]] bool passes(std::string_view text) const {
    return text.size() >= 3 && text.size() <= 80 &&
           (starts_[hash(text.data())] || ends_[hash(text.data() + text.size() - 3)] ||
            text.back() == ':');
  }

 private:
  static std::size_t hash(const char* bytes) {
    const auto lower = [&](int i) { return static_cast<unsigned char>(bytes[i]) | 0x20U; };
    return (lower(0) * 961 + lower(1) * 31 + lower(2)) % size;
  }
  static constexpr std::size_t size = 1 << 15;
  std::bitset<size> starts_;
  std::bitset<size> ends_;
};

TotalLabel label_of(std::string_view text) {
  const bool colon = take_suffix(text, ":");
  const auto words = split(one_line(text), " ");
  const auto& first = words.front();
  const auto& last = words.back();
  if (is_one_of(first, certain_words) || is_one_of(last, certain_words)) {
    return words.size() == 1 ? TotalLabel::certain : TotalLabel::bare;
  }
  if (is_one_of(last, total_words)) {
    if (words.size() == 1) return colon ? TotalLabel::certain : TotalLabel::bare;
    return is_one_of(first, " grand sub ") ? TotalLabel::certain : TotalLabel::partial;
  }
  if (words.size() == 1 && is_one_of(first, average_words)) return TotalLabel::average;
  const bool hints = is_one_of(first, total_words) || is_one_of(first, " all overall sum ");
  return hints ? TotalLabel::partial : TotalLabel::none;
}

constexpr std::array<char, 2> decimal_marks = {'.', ','};

/// A suspect's numbers, by column and decimal mark.
using Numbers = std::vector<std::array<std::optional<Number>, 2>>;

Numbers numbers_of(const Row& row, std::size_t width) {
  Numbers numbers(width);
  for (std::size_t column = 0; column < width; ++column) {
    numbers[column] = {read_number(row[column], decimal_marks[0]),
                       read_number(row[column], decimal_marks[1])};
  }
  return numbers;
}

/// How a suspect's numbers compare with the sums of a stretch of rows.
struct Match {
  int numbers = 0;
  int equal = 0;
  bool long_equal = false;  ///< Of three digits or more, which is unlikely by chance.
  bool near_sum = false;    ///< Some number is most of the sum, or more.
  std::int64_t rows = 0;

  [[nodiscard]] bool convincing() const { return equal * 2 > numbers || (long_equal && rows >= 2); }
};

Match match(const Numbers& numbers, TotalLabel label, const RunningSums& from,
            const RunningSums& to) {
  Match found{.rows = to.rows - from.rows};
  if (found.rows <= 0) return found;
  const auto rows = static_cast<double>(found.rows);
  for (std::size_t column = 0; column < numbers.size(); ++column) {
    bool counted = false;
    for (std::size_t mark = 0; mark < decimal_marks.size(); ++mark) {
      const auto& number = numbers[column][mark];
      if (!number || number->digits == 0) continue;
      if (!std::exchange(counted, true)) ++found.numbers;
      const double value = number->to_double();
      double sum = to.sums[column][mark] - from.sums[column][mark];
      if (label == TotalLabel::average) sum /= rows;
      const bool is_long = number->digits >= 100 || number->digits <= -100;
      // Each part may have been rounded on its own.
      const double slack = label == TotalLabel::bare && is_long ? std::sqrt(rows) : 0.5;
      found.near_sum = found.near_sum || (found.rows >= 3 && sum > 0 && value >= 0.9 * sum);
      if (std::abs(value - sum) <= slack * std::pow(10.0, -number->scale) + 1e-12 * std::abs(sum)) {
        ++found.equal;
        found.long_equal = found.long_equal || is_long;
        break;
      }
    }
  }
  return found;
}

/// The row lacks what every data row has, or has its label in a column of numbers or dates.
bool breaks_pattern(const Row& row, std::span<const Survey> surveys, std::int64_t data_rows) {
  for (std::size_t column = 0; column < surveys.size(); ++column) {
    const auto& survey = surveys[column];
    if (data_rows < 2 || survey.filled < data_rows) continue;
    const bool is_label = label_of(row[column].text().substr(0, 80)) != TotalLabel::none;
    if (row[column].empty() ? survey.kind != Kind::number : is_label && is_value(survey.kind)) {
      return true;
    }
  }
  return false;
}

void add(RunningSums& sums, const RunningSums& more) {
  sums.rows += more.rows;
  sums.sums.resize(more.sums.size());
  for (std::size_t column = 0; column < more.sums.size(); ++column) {
    for (const std::size_t mark : {0, 1}) sums.sums[column][mark] += more.sums[column][mark];
  }
}

/// Judges the suspects from top to bottom, since those that prove to be data count in later sums.
class Judge {
 public:
  Judge(std::span<const Survey> surveys, std::int64_t data_rows)
      : surveys_(surveys), end_(data_rows, surveys), cleared_(0, {}) {
    cleared_.sums.resize(surveys.size());
    boundaries_.push_back(cleared_);
  }

  bool is_total(const Suspect& suspect, const Row& row, const RunningSums* next) {
    const auto numbers = numbers_of(row, surveys_.size());
    const auto here = with_cleared(suspect.above);
    const bool last = suspect.above.rows == end_.rows;
    const auto accepts = [&](const RunningSums& from, const RunningSums& to) {
      return is_enough(match(numbers, suspect.label, from, to), suspect.label, last);
    };
    const bool leads = suspect.label != TotalLabel::blank &&
                       (accepts(here, with_cleared(end_)) ||
                        (next != nullptr && accepts(here, with_cleared(*next))));
    const bool total =
        suspect.label == TotalLabel::certain || leads ||
        std::ranges::any_of(boundaries_, [&](const auto& from) { return accepts(from, here); }) ||
        (suspect.label == TotalLabel::bare && breaks_pattern(row, surveys_, end_.rows));
    if (total) {
      if (boundaries_.size() > most_boundaries) boundaries_.erase(boundaries_.begin() + 1);
      boundaries_.push_back(here);
    } else {
      count_as_data(numbers);
    }
    return total;
  }

 private:
  static constexpr std::size_t most_boundaries = 12;

  static bool is_enough(const Match& found, TotalLabel label, bool last) {
    if (label == TotalLabel::bare) {
      return found.convincing() || (last && (found.equal > 0 || found.near_sum));
    }
    if (label == TotalLabel::average) return last && found.rows >= 2 && found.convincing();
    // A group of one row has a total that repeats it.
    if (found.rows == 1) {
      return label == TotalLabel::partial && found.long_equal && found.equal == found.numbers;
    }
    return found.convincing() && (found.long_equal || found.equal >= 2 || last);
  }

  [[nodiscard]] RunningSums with_cleared(RunningSums sums) const {
    add(sums, cleared_);
    return sums;
  }

  void count_as_data(const Numbers& numbers) {
    ++cleared_.rows;
    for (std::size_t column = 0; column < numbers.size(); ++column) {
      for (const std::size_t mark : {0, 1}) {
        if (const auto& number = numbers[column][mark]) {
          cleared_.sums[column][mark] += number->to_double();
        }
      }
    }
  }

  std::span<const Survey> surveys_;
  RunningSums end_;
  RunningSums cleared_;                  ///< The suspects that proved to be data.
  std::vector<RunningSums> boundaries_;  ///< The table's top and the latest totals.
};

}  // namespace

TotalLabel total_label(const Row& row) {
  constexpr int cells_looked_at = 3;
  static const WordFilter filter;
  if (row.known_total) return TotalLabel::certain;
  auto label = TotalLabel::none;
  int seen = 0;
  for (const Cell cell : row.cells) {
    if (cell.empty()) continue;
    if (filter.passes(cell.text())) label = std::max(label, label_of(cell.text()));
    if (++seen == cells_looked_at) break;
  }
  return label;
}

RunningSums::RunningSums(std::int64_t rows, std::span<const Survey> surveys) : rows(rows) {
  for (const auto& survey : surveys) {
    sums.push_back({survey.numbers.with_point.sum, survey.numbers.with_comma.sum});
  }
}

std::vector<bool> confirm_totals(std::span<const Suspect> suspects, const Block& rows,
                                 std::span<const Survey> surveys, std::int64_t data_rows) {
  Judge judge(surveys, data_rows);
  std::vector<bool> totals;
  int bare_lead = 0;
  for (std::size_t i = 0; i < suspects.size(); ++i) {
    const auto* next = i + 1 < suspects.size() ? &suspects[i + 1].above : nullptr;
    totals.push_back(data_rows > 0 && judge.is_total(suspects[i], rows[i], next));
    if (suspects[i].label == TotalLabel::bare) bare_lead += totals[i] ? 1 : -1;
  }
  // Where most rows called "Total" are totals, all are. Where few of many are, that was chance.
  for (std::size_t i = 0; i < suspects.size(); ++i) {
    if (suspects[i].label == TotalLabel::bare && (bare_lead > 0 || bare_lead < -3)) {
      totals[i] = bare_lead > 0;
    }
  }
  return totals;
}

}  // namespace rowsight::load
