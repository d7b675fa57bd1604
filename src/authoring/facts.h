#pragma once

#include "authoring/writer.h"

namespace rowsight::authoring {

struct Spot {
  const Sample* sample = nullptr;
  std::size_t row = 0;
};

/// Something that one cell says, as a question to that cell.
struct Fact {
  std::size_t spot = 0;  ///< Its place among those asked about.
  std::size_t column = 0;
  std::string quote;    ///< Part of the cell.
  std::string passage;  ///< What the model was shown: the quote, or a sentence around a bare value.
  std::string question;
  std::string answer;  ///< Part of the quote.
};

/// Random rows with about enough text for so many facts.
std::vector<Spot> draw_spots(std::span<const Sample> samples, std::size_t facts, Dice& dice);

/// Has the model write questions on passages of the rows, and keeps those that pass `fact_fault`
/// and that it answers alike from the whole text.
std::vector<Fact> find_facts(Writer& writer, std::span<const Spot> spots);

/// Why the question and answer are not fit to ask; else empty.
std::string fact_fault(const Fact& fact, const std::string& text);

/// The capitalised words of a question, but for its first.
std::vector<std::string> names_in(const std::string& question);

}  // namespace rowsight::authoring
