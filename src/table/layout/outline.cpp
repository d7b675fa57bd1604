#include "table/layout/outline.h"

#include <algorithm>
#include <array>

#include "table/values/number.h"

namespace rowsight::load {
namespace {

constexpr std::size_t rows_outlined = 100;
constexpr std::size_t rows_compared = 20;

}  // namespace

Outline::Outline(const Block& top) : top_(top), kinds_(std::min(top.size(), rows_outlined)) {
  for (std::size_t row = 0; row < size(); ++row) width_ = std::max(width_, top[row].cells.size());
  for (std::size_t row = 0; row < size(); ++row) {
    for (std::size_t column = 0; column < width_; ++column) {
      kinds_[row].push_back(kind_of(top[row][column]));
    }
  }
}

Kind Outline::kind_below(std::size_t row, std::size_t column) const {
  std::array<int, static_cast<std::size_t>(Kind::boolean) + 1> counts{};
  for (auto below = row + 1; below < std::min(size(), row + 1 + rows_compared); ++below) {
    const auto found = kind(below, column);
    if (found != Kind::missing) ++counts[static_cast<std::size_t>(found)];
  }
  return static_cast<Kind>(std::ranges::max_element(counts) - counts.begin());
}

Outline::Comparison Outline::compare_with_below(std::size_t row) const {
  Comparison comparison;
  for (std::size_t column = 0; column < width_; ++column) {
    const auto below = kind_below(row, column);
    if (!is_value(below)) {
      if (kind(row, column) == Kind::number && !is_year(top_[row][column])) ++comparison.strays;
      continue;
    }
    ++comparison.value_columns;
    if (kind(row, column) == Kind::missing) continue;
    const auto last = std::min(size() - 1, row + 3);
    if (is_year(top_[row][column]) &&
        !(is_year(top_[row + 1][column]) && is_year(top_[last][column]))) {
      ++comparison.years;
    } else {
      ++(kind(row, column) == below ? comparison.alike : comparison.unlike);
    }
  }
  return comparison;
}

bool Outline::labels_values(std::size_t row) const {
  const auto found = compare_with_below(row);
  const int labels = found.unlike + (found.years >= 2 ? found.years : 0);
  return found.alike == 0 && found.strays == 0 && labels > 0 && labels * 2 >= found.value_columns;
}

/// 0, 1, 2 or 1, 2, 3 across the row: numbered columns, or the days of a month.
bool Outline::counts_up(std::size_t row) const {
  std::vector<double> numbers;
  for (const Cell cell : top_[row].cells) {
    if (const auto number = read_any_number(cell)) numbers.push_back(number->to_double());
  }
  const auto jumps = [](double left, double right) { return right != left + 1; };
  return numbers.size() >= 2 && (numbers[0] == 0 || numbers.size() >= 3) &&
         std::ranges::adjacent_find(numbers, jumps) == numbers.end();
}

bool Outline::is_data(std::size_t row) const {
  const auto found = compare_with_below(row);
  return found.alike > found.years && found.unlike == 0 && !counts_up(row);
}

bool Outline::has_values(std::size_t row) const {
  return std::ranges::any_of(kinds_[row], is_value);
}

}  // namespace rowsight::load
