#include "authoring/facts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "profile/words.h"
#include "reader/passages.h"
#include "util/number.h"
#include "util/text.h"

namespace rowsight::authoring {
namespace {

constexpr auto stage = "facts for semantic questions";
constexpr std::size_t passages_per_row = 5;
constexpr std::size_t exemplars_shown = 5;
constexpr std::array temperatures = {0.0, 0.3, 0.6};

bool is_one_of(const Word& word, std::string_view list) {
  return list.find(" " + word.text + " ") != std::string_view::npos;
}

bool is_capital(std::string_view word) {
  return std::isupper(static_cast<unsigned char>(word[0])) != 0;
}

/// Whether the sentence can be understood without the one before it.
bool stands_alone(std::string_view sentence) {
  constexpr std::size_t fewest_words = 5;
  constexpr std::size_t most_bytes = 320;
  const auto words = words_of(sentence);
  return words.size() >= fewest_words && sentence.size() <= most_bytes &&
         !is_one_of(words[0], " he she they it his her their its that these those both ");
}

/// Sentences with names or numbers come first. A row without free text offers its other cells.
std::vector<Fact> passages_in(const Spot& spot, Writer& writer) {
  const auto& sample = *spot.sample;
  std::vector<Fact> found;
  for (const auto column : sample.columns(Use::text)) {
    const auto text = sample.cell(spot.row, column);
    for (const auto sentence : sentences_of(text))
      if (stands_alone(sentence))
        found.push_back(
            {.column = column, .quote = std::string(sentence), .passage = std::string(sentence)});
  }
  if (sample.columns(Use::text).empty()) {
    for (const auto use : {Use::group, Use::amount, Use::date}) {
      for (const auto column : sample.columns(use)) {
        const auto cell = sample.cell(spot.row, column);
        found.push_back({.column = column,
                         .quote = cell,
                         .passage = fmt::format("The {} of the {} was {}.", sample.label(column),
                                                writer.noun.one, cell)});
      }
    }
  }
  found = writer.dice.shuffled(std::move(found));
  std::ranges::stable_partition(found, [](const Fact& fact) {
    return !names_in(fact.quote).empty() || parse_number(fact.quote);
  });
  found.resize(std::min(found.size(), passages_per_row));
  return found;
}

std::vector<Message> draw_exemplars(Dice& dice) {
  auto pool = dice.shuffled(resource_table("src/authoring/exemplars.tsv"));
  pool.resize(exemplars_shown);
  std::vector<Message> turns;
  for (const auto& line : pool)
    turns.insert(turns.end(),
                 {{"user", line[0]}, {"assistant", "Q: " + line.at(1) + "\nA: " + line.at(2)}});
  return turns;
}

void write_questions(Writer& writer, std::vector<Fact>& facts) {
  const auto exemplars = draw_exemplars(writer.dice);
  std::vector<GenerateRequest> requests;
  for (const auto& fact : facts) {
    auto prompt = make_prompt("author/question", {{"text", fact.passage}});
    prompt.messages.insert(prompt.messages.end() - 1, exemplars.begin(), exemplars.end());
    requests.push_back({.prompt = std::move(prompt),
                        .max_tokens = 44,
                        .temperature = writer.dice.one_of(temperatures),
                        .seed = writer.dice.seed(),
                        .stop = {"\n\n", "\nQ:"},
                        .draft_source = fact.passage});
  }
  const auto replies = writer.write(requests);
  for (std::size_t i = 0; i < facts.size(); ++i) {
    const auto parts = split(replies[i], "\nA:");
    if (parts.size() != 2) continue;
    facts[i].question = trim(parts[0]);
    facts[i].answer = trim(parts[1]);
  }
}

/// The text in which the question must have just that answer. Of a very long cell, it is the part
/// around the quote.
std::string text_around(const Fact& fact, const Spot& spot) {
  constexpr std::size_t most_bytes = 4000;
  if (fact.passage != fact.quote) return fact.passage;
  const auto cell = spot.sample->cell(spot.row, fact.column);
  for (const auto piece :
       pieces_of(cell, [](std::string_view part) { return part.size() <= most_bytes; }))
    if (piece.find(fact.quote) != std::string_view::npos) return std::string(piece);
  return fact.quote;
}

bool wants_number(const std::string& question) {
  return std::ranges::any_of(
      std::array{"how many", "how much", "percentage", "number of", "total"},
      [&](const char* cue) { return find_words(question, cue).has_value(); });
}

bool same_answer(const Fact& fact, const std::string& reply) {
  if (wants_number(fact.question)) return parse_number(reply) == parse_number(fact.answer);
  const auto own = content_of(fact.answer);
  auto given = content_of(reply);
  // A reply may repeat words of the question.
  for (const auto& stem : content_of(fact.question))
    if (!own.contains(stem)) given.erase(stem);
  return given == own;
}

std::string question_fault(const Fact& fact, const std::string& text) {
  const auto words = words_of(fact.question);
  if (words.size() < 4 || !fact.question.ends_with('?') ||
      fact.question.find_first_of("?\n") + 1 != fact.question.size())
    return "malformed";
  constexpr std::string_view asking = " what which who whom whose when where why how ";
  if (!is_one_of(words[0], asking) && !is_one_of(words[1], asking)) return "answered by yes or no";
  const auto is_vague = [](const Word& word) {
    return is_one_of(word, " he she they it him her them his text passage sentence mentioned ");
  };
  if (std::ranges::any_of(words, is_vague)) return "vague";
  if (std::ranges::count_if(
          words, [&](const Word& word) { return is_one_of(word, " what how when why "); }) > 1)
    return "malformed";
  for (const auto& name : names_in(fact.question))
    if (!find_words(text, name)) return "invents a name or number";
  for (const auto& word : words)
    if (is_number(word) && !content_of(fact.passage).contains(word.stem))
      return "invents a name or number";
  const auto asked = content_of(fact.question);
  const auto said = content_of(fact.passage);
  const auto shared =
      std::ranges::count_if(asked, [&](const auto& stem) { return said.contains(stem); });
  return shared * 2 < std::ssize(asked) ? "strays from the passage" : "";
}

}  // namespace

std::vector<std::string> names_in(const std::string& question) {
  std::vector<std::string> names;
  for (const auto word : word_spans(question))
    if (is_capital(word) && word.data() != question.data() && word.size() > 1)
      names.emplace_back(word);
  return names;
}

std::string fact_fault(Fact& fact, const std::string& text) {
  constexpr std::size_t most_answer_words = 5;
  if (auto fault = question_fault(fact, text); !fault.empty()) return fault;
  const auto span = find_words(fact.quote, fact.answer);
  if (!span || content_of(*span).empty()) return "answer not in the passage";
  const bool is_bare_value = fact.passage != fact.quote;
  fact.answer = is_bare_value ? fact.quote : std::string(*span);
  if (word_spans(fact.answer).size() > most_answer_words) return "long answer";
  if (wants_number(fact.question)) {
    const auto numbers = find_numbers(fact.answer);
    if (numbers.size() != 1 || numbers[0].ordinal) return "answer of the wrong kind";
    fact.answer = fact.answer.substr(numbers[0].offset, numbers[0].size);
  }
  if (std::ranges::includes(content_of(fact.question), content_of(fact.answer)))
    return "gives its answer away";
  return "";
}

std::vector<Fact> find_facts(Writer& writer, std::span<const Spot> spots) {
  std::vector<Fact> written;
  for (std::size_t i = 0; i < spots.size(); ++i)
    for (auto& fact : passages_in(spots[i], writer)) written.emplace_back(std::move(fact)).spot = i;
  write_questions(writer, written);

  std::vector<Fact> facts;
  std::vector<GenerateRequest> requests;
  for (auto& fact : written) {
    const auto text = text_around(fact, spots[fact.spot]);
    if (const auto fault = fact_fault(fact, text); !fault.empty()) {
      writer.pool.discard(stage, fault);
      continue;
    }
    requests.push_back(
        {.prompt = make_prompt("author/answer", {{"text", text}, {"question", fact.question}}),
         .max_tokens = 14,
         .stop = {"\"", "\n"},
         .draft_source = fact.quote});
    facts.push_back(std::move(fact));
  }
  std::vector<Fact> confirmed;
  const auto replies = writer.write(requests);
  for (std::size_t i = 0; i < facts.size(); ++i) {
    if (same_answer(facts[i], replies[i])) {
      writer.pool.pass(stage);
      confirmed.push_back(std::move(facts[i]));
    } else {
      writer.pool.discard(stage, "another answer from the whole text");
    }
  }
  return confirmed;
}

}  // namespace rowsight::authoring
