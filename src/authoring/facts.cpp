#include "authoring/facts.h"

#include <fmt/format.h>

#include <algorithm>

#include "authoring/answer_spans.h"
#include "profile/words.h"
#include "reader/passages.h"
#include "util/number.h"
#include "util/text.h"

namespace rowsight::authoring {
namespace {

constexpr auto stage = "facts for semantic questions";
/// Of one row. Its sentences share the reading of its whole text, which is the dearest step.
constexpr std::size_t most_sentences = 7;
constexpr std::size_t most_cells = 3;
constexpr std::size_t exemplars_shown = 5;
constexpr std::array temperatures = {0.0, 0.3, 0.6};

bool is_one_of(const Word& word, std::string_view list) {
  return list.find(" " + word.text + " ") != std::string_view::npos;
}

/// Whether the sentence can be understood without the one before it.
bool stands_alone(std::string_view sentence) {
  constexpr std::size_t fewest_words = 5;
  constexpr std::size_t most_bytes = 320;
  const auto words = words_of(sentence);
  return words.size() >= fewest_words && sentence.size() <= most_bytes &&
         !is_one_of(words[0], " he she they it his her their its that these those both ");
}

/// Sentences of the row's longest text, each with an answer chosen in it. A small model that
/// chooses its own answers writes long and vague ones.
std::vector<Fact> sentences_in(const Spot& spot, Dice& dice) {
  const auto& sample = *spot.sample;
  const auto column = std::ranges::max(sample.columns(Use::text), {},
                                       [&](auto one) { return sample.cell(spot.row, one).size(); });
  const auto text = sample.cell(spot.row, column);
  std::vector<Fact> found;
  for (const auto sentence : sentences_of(text)) {
    const auto spans = answer_spans(sentence);
    if (spans.empty() || !stands_alone(sentence)) continue;
    const auto& span = dice.one_of(spans);
    found.push_back({.column = column,
                     .quote = std::string(sentence),
                     .passage = std::string(sentence),
                     .question = span.opening,
                     .answer = std::string(span.text)});
  }
  return found;
}

std::vector<Fact> cells_in(const Spot& spot, const Noun& noun) {
  const auto& sample = *spot.sample;
  std::vector<Fact> found;
  for (const auto use : {Use::group, Use::amount, Use::date}) {
    for (const auto column : sample.columns(use)) {
      const auto cell = sample.cell(spot.row, column);
      found.push_back(
          {.column = column,
           .quote = cell,
           .passage = fmt::format("The {} of the {} was {}.", sample.label(column), noun.one, cell),
           .answer = cell});
    }
  }
  return found;
}

std::vector<Fact> passages_in(const Spot& spot, Writer& writer) {
  const bool has_text = !spot.sample->columns(Use::text).empty();
  auto found = writer.dice.shuffled(has_text ? sentences_in(spot, writer.dice)
                                             : cells_in(spot, writer.noun));
  found.resize(std::min(found.size(), has_text ? most_sentences : most_cells));
  return found;
}

Prompt question_prompt(const std::string& passage, const std::string& answer) {
  return make_prompt("author/question", {{"text", passage}, {"answer", answer}});
}

std::vector<Message> draw_exemplars(Dice& dice) {
  auto pool = dice.shuffled(resource_table("src/authoring/exemplars.tsv"));
  pool.resize(exemplars_shown);
  std::vector<Message> turns;
  for (const auto& line : pool)
    turns.insert(turns.end(),
                 {question_prompt(line[0], line.at(2)).messages.back(), {"assistant", line.at(1)}});
  return turns;
}

void write_questions(Writer& writer, std::vector<Fact>& facts) {
  const auto exemplars = draw_exemplars(writer.dice);
  std::vector<GenerateRequest> requests;
  for (const auto& fact : facts) {
    auto prompt = question_prompt(fact.passage, fact.answer);
    prompt.messages.insert(prompt.messages.end() - 1, exemplars.begin(), exemplars.end());
    prompt.reply_start = fact.question;
    requests.push_back({.prompt = std::move(prompt),
                        .max_tokens = 30,
                        .temperature = writer.dice.one_of(temperatures),
                        .seed = writer.dice.seed(),
                        .stop = {"\n"},
                        .draft_source = fact.passage});
  }
  const auto replies = writer.write(requests);
  for (std::size_t i = 0; i < facts.size(); ++i)
    facts[i].question = trim(facts[i].question + " " + replies[i]);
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
  if (const auto numbers = find_numbers(fact.answer);
      numbers.size() == 1 && numbers[0].size == fact.answer.size())
    return parse_number(reply) == numbers[0].value;
  const auto own = content_of(fact.answer);
  auto given = content_of(reply);
  // A reply may repeat words of the question.
  for (const auto& stem : content_of(fact.question))
    if (!own.contains(stem)) given.erase(stem);
  // So may the question have given one word of the answer.
  auto wanted = own;
  for (const auto& stem : content_of(fact.question)) wanted.erase(stem);
  return std::ranges::includes(given, wanted) && given.size() <= own.size() + 1;
}

std::string question_fault(const Fact& fact, const std::string& text) {
  const auto words = words_of(fact.question);
  if (words.size() < 4 || !fact.question.ends_with('?') ||
      fact.question.find_first_of("?\n") + 1 != fact.question.size())
    return "malformed";
  constexpr std::string_view asking = " what which who whom whose when where why how ";
  if (!is_one_of(words[0], asking) && !is_one_of(words[1], asking)) return "answered by yes or no";
  const auto is_vague = [](const Word& word) {
    return is_one_of(word,
                     " he she they it him her them his text passage sentence mentioned purpose "
                     "goal objective about happens happened ");
  };
  if (std::ranges::any_of(words, is_vague)) return "vague";
  if (std::ranges::count_if(
          words, [&](const Word& word) { return is_one_of(word, " what how when why "); }) > 1)
    return "malformed";
  // "How many points and rebounds" has two answers.
  if (words[1].text == "many" && words[3].text == "and") return "malformed";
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

std::string fact_fault(const Fact& fact, const std::string& text) {
  if (auto fault = question_fault(fact, text); !fault.empty()) return fault;
  if (wants_number(fact.question) && !parse_number(fact.answer)) return "answer of the wrong kind";
  const auto asked = content_of(fact.question);
  const auto answer = content_of(fact.answer);
  const auto given =
      std::ranges::count_if(answer, [&](const auto& stem) { return asked.contains(stem); });
  return 2 * given > std::ssize(answer) || answer.empty() ? "gives its answer away" : "";
}

std::vector<Spot> draw_spots(std::span<const Sample> samples, std::size_t facts, Dice& dice) {
  // A long row gives about three.
  const auto wanted = most_sentences * std::min<std::size_t>((facts + 2) / 3, 8);
  std::vector<Spot> spots;
  for (std::size_t next = dice.below(samples.size()), passages = 0; passages < wanted; ++next) {
    const auto& sample = samples[next % samples.size()];
    const auto row = spots.emplace_back(&sample, dice.below(sample.data.rows.size())).row;
    std::size_t own = sample.columns(Use::text).empty() ? most_cells : 1;
    for (const auto column : sample.columns(Use::text))
      own = std::max(own, sentences_of(sample.cell(row, column)).size());
    passages += std::min(own, most_sentences);
  }
  return spots;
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
         .max_tokens = 16,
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
