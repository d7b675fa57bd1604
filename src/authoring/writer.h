#pragma once

#include "authoring/dice.h"
#include "authoring/question.h"
#include "authoring/sample.h"
#include "model/model.h"

namespace rowsight::authoring {

/// What all the makers of questions share.
struct Writer {
  Model& model;
  Control& control;
  Dice dice;
  Noun noun;
  Pool pool;

  /// The replies, trimmed; empty where one was cut off. Throws if a request fails, since a
  /// benchmark would else come out differently when it is resumed.
  std::vector<std::string> write(const std::vector<GenerateRequest>& requests);
};

/// Asks the model what the records are called.
Noun noun_for(Writer& writer, const TableDescription& records);

/// Adds up to `wanted` questions from templates, spread over the tables.
void add_from_templates(Writer& writer, std::span<const Sample> samples, Sort sort,
                        std::size_t wanted);

/// Adds questions that rest on what the model finds in rows, up to so many of each sort.
void add_semantic(Writer& writer, std::span<const Sample> samples,
                  std::map<Sort, std::size_t> wanted);

}  // namespace rowsight::authoring
