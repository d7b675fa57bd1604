#pragma once

#include <filesystem>

#include "model/model.h"
#include "reader/shortcuts/shortcut_reader.h"
#include "reader/store.h"

namespace rowsight {

/// Guesses for whole jobs. They are kept in a file of their own, apart from the model's readings,
/// and serve only the same texts, task, models and options again.
class KeptGuesses {
 public:
  /// `reader` reads with `model`. All three must outlive this.
  KeptGuesses(Reader& reader, Model& model, Model& embedder,
              const std::filesystem::path& cache_dir);

  /// As `ShortcutReader::guess`. The texts' order does not matter.
  Guesses find_or_make(const ReadTask& task, std::span<const CountedText> texts, std::size_t unread,
                       const Guarantee& guarantee, std::uint32_t seed, Control& control);

 private:
  Reader& reader_;
  Model& model_;
  Model& embedder_;
  ReadingStore store_;
};

}  // namespace rowsight
