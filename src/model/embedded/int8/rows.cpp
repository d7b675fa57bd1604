#include "model/embedded/int8/rows.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "model/embedded/int8/signs.h"

#if defined(__x86_64__) && defined(__linux__)
#define FOR_EACH_CPU [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define FOR_EACH_CPU
#endif

namespace rowsight::embedded {
namespace {

/// Mixing values that are closer than this would not use whole vector registers.
constexpr std::size_t least_distance = 16;

/// Gives the factor by which the row has grown.
FOR_EACH_CPU float hadamard(float* values, std::size_t count) {
  float growth = 1;
  for (auto block = count; block % 2 == 0 && block / 2 >= least_distance; block /= 2) {
    const auto half = block / 2;
    for (float* low = values; low < values + count; low += block) {
#pragma omp simd
      for (std::size_t i = 0; i < half; ++i) {
        const float other = low[i + half];
        low[i + half] = low[i] - other;
        low[i] += other;
      }
    }
    growth *= 2;
  }
  return std::sqrt(growth);
}

}  // namespace

FOR_EACH_CPU float rotate_and_round(std::span<const float> row, int limit, std::uint8_t* rounded) {
  const auto count = row.size();
  thread_local std::vector<float> buffer;
  if (buffer.size() < count) buffer.resize(count);
  float* values = buffer.data();
  // Without the signs, a row's mean would gather in one value.
  const float* signs = random_signs(count);
#pragma omp simd
  for (std::size_t i = 0; i < count; ++i) values[i] = row[i] * signs[i];
  const float growth = hadamard(values, count);

  float largest = 0;
  float sum = 0;
#pragma omp simd reduction(max : largest) reduction(+ : sum)
  for (std::size_t i = 0; i < count; ++i) {
    largest = largest > std::abs(values[i]) ? largest : std::abs(values[i]);
    sum += values[i];
  }
  const float step = largest / static_cast<float>(limit);
  const float per_step = std::isnormal(step) ? 1 / step : 0;
#pragma omp simd
  for (std::size_t i = 0; i < count; ++i)
    rounded[i] =
        static_cast<std::uint8_t>(static_cast<int>(values[i] * per_step + (int8_zero + 0.5F)));
  return step / growth + 0 * sum;  // Passes an invalid number on, which rounding would hide.
}

FOR_EACH_CPU void scale_row(std::span<float> row, float factor) {
  for (auto& value : row) value *= factor;
}

FOR_EACH_CPU void widen_rows(const std::uint16_t* from, std::size_t stride, std::size_t length,
                             std::span<const int> rows, float* to) {
  // The processor does not foresee reads that are a page apart.
  constexpr std::size_t ahead = 8;
  constexpr std::size_t per_line = 32;
  for (std::size_t i = 0; i < rows.size(); ++i, to += length) {
    const auto* later = from + rows[std::min(i + ahead, rows.size() - 1)] * stride;
    for (std::size_t at = 0; at < length; at += per_line) __builtin_prefetch(later + at);
    const auto* row = from + rows[i] * stride;
#pragma omp simd
    for (std::size_t at = 0; at < length; ++at) {
      const std::uint32_t bits = row[at];
      to[at] = std::bit_cast<float>((bits & 0x8000U) << 16 | (bits & 0x7FFFU) << 13) * 0x1p112F;
    }
  }
}

}  // namespace rowsight::embedded
