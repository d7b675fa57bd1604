#pragma once

#include "model/model.h"
#include "reader/shortcuts/shortcut_reader.h"

namespace rowsight {

/// Whether so many texts leave a saving after the samples, and the task has labels to guess.
bool is_worth_guessing(const ReadTask& task, std::size_t texts, const Guarantee& guarantee);

struct Guessing {
  Guesses guesses;
  bool undisturbed = true;  ///< No reading failed, so another run would guess the same.
};

/// Fits a classifier to the reader's verdicts, checks it on a fresh sample, and guesses as many
/// texts as the guarantee allows. The task must be worth guessing. The result depends on the
/// texts' order, and not on what the reader has cached.
Guessing guess_easy_texts(Reader& reader, Model& embedder, const ReadTask& task,
                          std::span<const CountedText> texts, const Guarantee& guarantee,
                          std::uint32_t seed, Control& control);

}  // namespace rowsight
