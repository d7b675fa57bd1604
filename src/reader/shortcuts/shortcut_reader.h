#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "reader/reader.h"
#include "reader/shortcuts/guarantee.h"

namespace rowsight {

/// A distinct text, and how many rows hold it.
struct CountedText {
  std::string_view text;
  std::int64_t rows = 1;
};

/// For each text, the place of its guessed label, or for a filter 0 (no) or 1 (yes). Empty when
/// nothing is guessed.
using Guesses = std::vector<std::int16_t>;
/// Among `Guesses`: the model has read the text, or has to.
inline constexpr std::int16_t no_guess = -1;

/// A verdict that a join by meaning asks for, and the two rows' own parts in it.
struct Pair {
  const ReadTask* task = nullptr;
  std::string_view text;
  std::string_view left;
  std::string_view right;
};

/// A reader that can tell which texts the model may be spared. What it has the model read in order
/// to tell can then be recalled; what it spares never can.
class ShortcutReader : public Reader {
 public:
  [[nodiscard]] virtual const Shortcuts& shortcuts() const = 0;
  /// Guesses as many texts as the guarantee allows. `unread` of the texts are not cached.
  virtual Guesses guess(const ReadTask& task, std::span<const CountedText> texts,
                        std::size_t unread, const Guarantee& guarantee, Control& control) = 0;
  /// The places of the pairs that are not among the `shortcuts().candidates` of their left row.
  virtual std::vector<std::size_t> prune(std::span<const Pair> pairs, Control& control) = 0;
};

}  // namespace rowsight
