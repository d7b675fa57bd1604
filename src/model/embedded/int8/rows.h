#pragma once

#include <cstdint>
#include <span>

namespace rowsight::embedded {

/// Rounded values are stored with this added, as oneDNN's fastest product wants its input.
constexpr int int8_zero = 128;

/// Rounds a row to whole numbers from `-limit` to `limit` and gives the scale that undoes it.
///
/// A few activations are thousands of times the rest, and one scale per row would round all others
/// to zero. So the row is first turned by a fixed orthogonal (randomised Hadamard) transform,
/// which spreads them evenly. Dot products between rows of one length are unchanged by it.
float rotate_and_round(std::span<const float> row, int limit, std::uint8_t* rounded);

void scale_row(std::span<float> row, float factor);

/// Copies the chosen rows of finite 16-bit floats, which lie `stride` apart, to consecutive ones.
void widen_rows(const std::uint16_t* from, std::size_t stride, std::size_t length,
                std::span<const int> rows, float* to);

}  // namespace rowsight::embedded
