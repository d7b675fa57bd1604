#include "table/layout/totals.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "table/values/number.h"

namespace rowsight::load {
namespace {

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
    const bool is_label = total_label(row[column].text()) != TotalLabel::none;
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
    const bool odd = breaks_pattern(row, surveys_, end_.rows);
    const auto accepts = [&](const RunningSums& from, const RunningSums& to) {
      const auto found = match(numbers, suspect.label, from, to);
      return is_enough(found, suspect.label, last) ||
             (odd && suspect.label == TotalLabel::partial && found.convincing());
    };
    const bool leads = suspect.label != TotalLabel::blank &&
                       (accepts(here, with_cleared(end_)) ||
                        (next != nullptr && accepts(here, with_cleared(*next))));
    const bool total =
        suspect.label == TotalLabel::certain || leads ||
        std::ranges::any_of(boundaries_, [&](const auto& from) { return accepts(from, here); }) ||
        (suspect.label == TotalLabel::bare && (odd || (last && has_numbers_under_text(numbers))));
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
    return found.rows >= 2 && found.convincing() && (found.long_equal || found.equal >= 2 || last);
  }

  /// As under "240 (73%)", where there is no sum to check.
  [[nodiscard]] bool has_numbers_under_text(const Numbers& numbers) const {
    int count = 0;
    for (std::size_t column = 0; column < numbers.size(); ++column) {
      if (!numbers[column][0]) continue;
      if (surveys_[column].kind == Kind::number) return false;
      ++count;
    }
    return count > 0;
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

/// Where few of many suspects add up, that was chance. Where most rows called "Total" do, all are
/// totals.
void follow_majority(TotalLabel label, std::span<const Suspect> suspects,
                     std::vector<bool>& totals) {
  int count = 0;
  int confirmed = 0;
  for (std::size_t i = 0; i < suspects.size(); ++i) {
    if (suspects[i].label != label) continue;
    ++count;
    confirmed += totals[i] ? 1 : 0;
  }
  const bool chance = confirmed * 5 < count;
  const bool rule = label == TotalLabel::bare && confirmed * 2 > count;
  for (std::size_t i = 0; i < suspects.size(); ++i) {
    if (suspects[i].label == label && (chance || rule)) totals[i] = rule;
  }
}

}  // namespace

RunningSums::RunningSums(std::int64_t rows, std::span<const Survey> surveys) : rows(rows) {
  for (const auto& survey : surveys) {
    sums.push_back({survey.numbers.with_point.sum, survey.numbers.with_comma.sum});
  }
}

std::vector<bool> confirm_totals(std::span<const Suspect> suspects, const Block& rows,
                                 std::span<const Survey> surveys, std::int64_t data_rows) {
  Judge judge(surveys, data_rows);
  std::vector<bool> totals;
  for (std::size_t i = 0; i < suspects.size(); ++i) {
    const auto* next = i + 1 < suspects.size() ? &suspects[i + 1].above : nullptr;
    totals.push_back(data_rows > 0 && judge.is_total(suspects[i], rows[i], next));
  }
  for (const auto label : {TotalLabel::blank, TotalLabel::partial, TotalLabel::bare}) {
    follow_majority(label, suspects, totals);
  }
  return totals;
}

}  // namespace rowsight::load
