#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace rowsight::load {

constexpr std::int64_t micros_per_minute = 60'000'000;
constexpr std::int64_t micros_per_hour = 60 * micros_per_minute;
constexpr std::int64_t micros_per_day = 24 * micros_per_hour;

enum class DateOrder : std::uint8_t { dmy, mdy, ymd };

struct Clock {
  std::int64_t micros = 0;
  bool padded = false;    ///< The hour has two digits.
  bool meridiem = false;  ///< It says AM or PM.
};

/// A date, perhaps with a time of day, as it was spelled.
struct Moment {
  std::array<int, 3> parts{};
  std::optional<DateOrder> order;  ///< Set when the spelling leaves no choice.
  char separator = 0;
  bool short_year = false;
  std::int64_t time = 0;    ///< Microseconds since midnight.
  std::int64_t offset = 0;  ///< Microseconds ahead of UTC.

  /// Days since 1970; nothing when there is no such day. `wanted` counts if `order` is not set.
  [[nodiscard]] std::optional<std::int32_t> day(DateOrder wanted) const;
};

/// Reads "2024-01-31T09:00Z", "31/01/24", "Wed, Jan 31st, 2024 9:00 PM", "2024年1月31日".
std::optional<Moment> read_moment(std::string_view text);
/// Reads "13:08", "1:08:30 pm".
std::optional<Clock> read_clock(std::string_view text);

}  // namespace rowsight::load
