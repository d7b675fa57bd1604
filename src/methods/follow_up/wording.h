#pragma once

#include <map>
#include <string>

#include "methods/follow_up/outline.h"
#include "planner/ground/grounding.h"

namespace rowsight::follow_up {

/// Plain words for tests and expressions, by their SQL.
using Glossary = std::map<std::string, std::string>;

/// Adds the words for the grounding's conditions and fields.
void add_to_glossary(Glossary& glossary, const Grounding& grounding);

/// Whether the test only keeps blanks out of what is shown or ranked.
bool goes_without_saying(const std::string& test, const Outline& outline);

/// A test or an expression in words.
std::string words_for(const std::string& sql, const Glossary& glossary);

/// " where City is "Oslo" and …"; empty if the outline has no tests.
std::string where_words(const Outline& outline, const Glossary& glossary);

/// The question that the outline answers.
std::string question_for(const Outline& outline, const Glossary& glossary);

}  // namespace rowsight::follow_up
