#include "authoring/question.h"

#include <algorithm>

#include "engine/json_text.h"
#include "profile/words.h"
#include "util/files.h"

namespace rowsight::authoring {
namespace {

using namespace json_text;

constexpr std::int64_t format_version = 1;

double overlap(const std::set<std::string>& a, const std::set<std::string>& b) {
  const auto both = std::ranges::count_if(a, [&](const auto& stem) { return b.contains(stem); });
  return static_cast<double>(both) / static_cast<double>(a.size() + b.size() - both);
}

std::string evidence_json(const Evidence& evidence) {
  Fields fields = {{"row", json(evidence.row)}};
  if (!evidence.quote.empty())
    fields.insert(fields.end(),
                  {{"column", json(evidence.column)}, {"quote", json(evidence.quote)}});
  return object(fields);
}

std::string labels_json(const Question& question) {
  Fields labels = {{"reasoning type", array(question.types, json)}};
  if (question.sort != Sort::unanswerable)
    labels.emplace_back(
        "approach",
        json(question.sort == Sort::symbolic ? std::string("symbolic") : std::string("semantic")));
  return object(labels);
}

}  // namespace

std::string sort_name(Sort sort) {
  constexpr std::array names = {"symbolic", "single-row", "multi-row", "unanswerable"};
  return names.at(static_cast<std::size_t>(sort));
}

std::set<std::string> content_of(std::string_view text) {
  std::set<std::string> stems;
  for (const auto& word : words_of(text))
    if (!is_function_word(word)) stems.insert(word.stem);
  return stems;
}

std::string line_of(const Question& question, const std::string& model) {
  constexpr std::size_t id_length = 10;
  const bool answerable = question.sort != Sort::unanswerable;
  // Reviews refer to the id, so it stands for this very question.
  const auto expect = cells_of({.rows = question.expect});
  Fields fields = {
      {"version", json(format_version)},
      {"id", json(sha256(question.table + question.text + expect).substr(0, id_length))},
      {"table", json(question.table)},
      {"question", json(question.text)},
      {"answerable", json(answerable)},
      {"kind", json(sort_name(question.sort))},
      {"expect", expect}};
  if (!question.sql.empty()) fields.emplace_back("sql", json(question.sql));
  if (!question.family.empty())
    fields.emplace_back(answerable ? "family" : "why", json(question.family));
  fields.insert(fields.end(), {{"explanation", json(question.explanation)},
                               {"evidence", array(question.evidence, evidence_json)},
                               {"labels", labels_json(question)},
                               {"model_labelled", array(question.model_labelled, json)}});
  if (!question.model_labelled.empty()) fields.emplace_back("model", json(model));
  if (!question.fact_question.empty())
    fields.emplace_back("fact", object({{"question", json(question.fact_question)},
                                        {"answer", json(question.fact_answer)}}));
  return object(fields);
}

/// Questions that share most words are the same if they also share their table or their answer.
bool Pool::has_like(const Question& question) const {
  constexpr double nearly_all = 0.8;
  const auto stems = content_of(question.text);
  for (std::size_t i = 0; i < questions_.size(); ++i) {
    const auto& kept = questions_[i];
    const bool same_table = kept.table == question.table;
    if (!same_table && kept.expect != question.expect) continue;
    const bool same_grounds =
        !(kept.sql + kept.fact_question).empty() && kept.sql == question.sql &&
        kept.fact_question == question.fact_question && kept.fact_answer == question.fact_answer;
    if (same_grounds || overlap(stems, stems_[i]) >= nearly_all) return true;
  }
  return false;
}

bool Pool::offer(Question question) {
  const auto stage = sort_name(question.sort);
  if (has_like(question)) {
    discard(stage, "near duplicate");
    return false;
  }
  pass(stage);
  stems_.push_back(content_of(question.text));
  questions_.push_back(std::move(question));
  return true;
}

std::size_t Pool::count(Sort sort) const {
  return std::ranges::count(questions_, sort, &Question::sort);
}

}  // namespace rowsight::authoring
