#include "planner/advisor.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/replies.h"
#include "planner/schema_text.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t most_open_words = 4;
/// Options that trail by this much have under a hundredth of the best one's probability.
constexpr double option_beam = 4;
constexpr double least_link = 0.12;

Prompt table_prompt(const Grounding& grounding, const std::string& task, const std::string& start) {
  return make_prompt("plan/table", {{"tables", schema_text(grounding)},
                                    {"question", grounding.question.text},
                                    {"task", task},
                                    {"start", start}});
}

Prompt sql_prompt(const Grounding& grounding) {
  return table_prompt(grounding, "Write the SQL.", "");
}

/// One thing that a word may refer to.
struct Meaning {
  std::string text;
  const Field* field = nullptr;
  const IndexedValue* value = nullptr;
};

constexpr std::size_t rows_meaning = 0;
constexpr std::size_t filler_meaning = 1;
constexpr std::size_t absent_meaning = 2;

std::vector<Meaning> meanings_in(const Grounding& grounding) {
  std::vector<Meaning> meanings = {{" the rows of the table."},
                                   {" nothing that changes the answer."},
                                   {" something that the table does not record."}};
  const auto columns = shown_columns(grounding);
  for (const auto* field : columns)
    meanings.push_back(
        {fmt::format(" the column {}.", sql_name(field->column->column.name)), field});
  // The model leans to values that it has seen, in the question or as samples. So it chooses only
  // where it has seen them all, and among those that the question has not already named.
  for (const auto* field : columns) {
    if (!shows_all_values(*field, grounding.profile) || field->column->distinct < 2) continue;
    for (const auto& value : grounding.profile.values.of(*field)) {
      const auto sql = equals_condition(*field, {value.text}).sql;
      if (std::ranges::find(grounding.conditions, sql, &Condition::sql) ==
          grounding.conditions.end())
        meanings.push_back({fmt::format(" the rows where {}.", sql), field, &value});
    }
  }
  return meanings;
}

/// Single words, except that a name of several capitalised words is one phrase.
std::vector<Phrase> open_phrases(const Grounding& grounding) {
  std::vector<Phrase> phrases;
  const auto& question = grounding.question;
  for (std::size_t at = 0; at < grounding.uses.size(); ++at) {
    const auto kind = grounding.uses[at].kind;
    const bool vague = kind == "part" && question.head[at];
    if (kind != "other" && kind != "name" && kind != "fragment" && !vague) continue;
    // The text accounts for its own names and quantities, and for words that name no column.
    const auto& use = grounding.uses[at];
    const bool may_name_column = question.head[at] ||
                                 question.cue_before(at, "max", 1) != nullptr ||
                                 question.cue_before(at, "min", 1) != nullptr ||
                                 question.cue_before(at, "mean", 1) != nullptr ||
                                 question.cue_before(at, "sum", 1) != nullptr;
    if (use.in_text && (kind == "name" || use.counted || !may_name_column)) continue;
    if (kind == "name" && !phrases.empty() && phrases.back().end == at &&
        grounding.uses[at - 1].kind == "name")
      ++phrases.back().end;
    else
      phrases.push_back({at, at + 1});
  }
  phrases.resize(std::min(phrases.size(), most_open_words));
  return phrases;
}

void link(Grounding& grounding, Phrase phrase, const Meaning& meaning, double belief) {
  if (meaning.value != nullptr) {
    // A name that merely begins with a code's letter is not that code.
    if (meaning.value->text.size() == 1 && grounding.uses[phrase.begin].kind == "name") return;
    auto condition = equals_condition(*meaning.field, {meaning.value->text});
    condition.kind = "linked";
    condition.words = phrase.words();
    condition.strength = belief;
    condition.doubtful = belief < firm_link;
    condition.note({"link doubt"}, -std::log(belief));
    attach_mention(grounding, condition);
    grounding.conditions.push_back(std::move(condition));
    return;
  }
  // Beside free text, a weak guess at a column is more often a word for the text.
  if (grounding.text != nullptr && meaning.field->kind != Kind::prose &&
      (belief < 0.3 || (meaning.field->identifier() && meaning.field->kind == Kind::number)))
    return;
  for (const auto& field : grounding.profile.fields) {
    if (field.column != meaning.field->column) continue;
    auto& mention = grounding.mentions[&field];
    for (auto word = phrase.begin; word < phrase.end; ++word) {
      mention.add(word, belief);
      mention.guessed.set(word);
    }
    mention.share = std::max(mention.share, belief);
  }
}

}  // namespace

std::vector<std::vector<double>> Advisor::choose(std::span<const ScoreRequest> requests) {
  std::vector<std::vector<double>> beliefs;
  if (model_.scores_any_text()) {
    for (auto& scores : model_.score(requests, control_))
      beliefs.push_back(softmax(scores.logprobs));
    return beliefs;
  }
  std::vector<GenerateRequest> asked;
  for (const auto& request : requests)
    asked.push_back({.prompt = request.prompt, .max_tokens = 48, .stop = {"\n"}});
  const auto replies = model_.generate(asked, control_);
  for (std::size_t i = 0; i < replies.size(); ++i) {
    auto& belief = beliefs.emplace_back();
    const auto reply = fold(replies[i].text) + ".";
    for (const auto& option : requests[i].continuations)
      belief.push_back(reply.find(fold(trim(option))) != std::string::npos ? 0.9 : 0);
  }
  return beliefs;
}

void Advisor::link_open_words(Grounding& grounding) {
  const auto phrases = open_phrases(grounding);
  if (phrases.empty()) return;
  const auto meanings = meanings_in(grounding);
  std::vector<ScoreRequest> requests;
  for (const auto phrase : phrases) {
    const auto quoted = '"' + grounding.question.typed(phrase) + '"';
    auto& request = requests.emplace_back(
        table_prompt(grounding, "What does " + quoted + " mean here?", quoted + " means"));
    for (const auto& meaning : meanings) request.continuations.push_back(meaning.text);
    request.beam = option_beam;
  }
  const auto beliefs = choose(requests);
  for (std::size_t i = 0; i < phrases.size(); ++i) {
    const auto& belief = beliefs[i];
    if (belief.empty()) continue;
    for (auto word = phrases[i].begin; word < phrases[i].end; ++word) {
      auto& use = grounding.uses[word];
      use.names_rows = belief[rows_meaning];
      use.filler = belief[filler_meaning];
      use.absent = belief[absent_meaning];
    }
    for (auto option = absent_meaning + 1; option < meanings.size(); ++option)
      if (belief[option] >= least_link)
        link(grounding, phrases[i], meanings[option], belief[option]);
  }
}

std::optional<std::vector<double>> Advisor::likelihoods(const Grounding& grounding,
                                                        std::span<const std::string> queries) {
  if (!model_.scores_any_text()) return std::nullopt;
  ScoreRequest request{.prompt = sql_prompt(grounding)};
  for (const auto& query : queries) request.continuations.push_back(query + ";");
  auto scores = model_.score({&request, 1}, control_).front();
  if (!scores.error.empty()) return std::nullopt;
  return std::move(scores.logprobs);
}

std::vector<std::string> Advisor::write_queries(const Grounding& grounding, std::size_t count) {
  std::vector<GenerateRequest> requests(count, {.prompt = sql_prompt(grounding),
                                                .max_tokens = 120,
                                                .stop = {";"},
                                                .draft_source = schema_text(grounding)});
  for (std::size_t i = 1; i < count; ++i) {
    requests[i].temperature = 0.7;
    requests[i].seed = static_cast<std::uint32_t>(i);
  }
  std::vector<std::string> queries;
  for (const auto& reply : model_.generate(requests, control_))
    if (reply.error.empty() && !reply.truncated) queries.push_back(sql_in_reply(reply.text));
  return queries;
}

Rewording Advisor::reply_to(const GenerateRequest& request) {
  const auto reply = model_.generate({&request, 1}, control_).front();
  if (!reply.error.empty() || reply.truncated) return {};
  return {std::string(trim(reply.text)), std::isnan(reply.logprob) ? 0 : std::exp(reply.logprob)};
}

Rewording Advisor::write_text_query(const Grounding& grounding) {
  const auto& question = grounding.question.text;
  auto reply =
      reply_to({.prompt = make_prompt("plan/text_query",
                                      {{"tables", schema_text(grounding)}, {"question", question}}),
                .max_tokens = 160,
                .stop = {";"},
                .draft_source = question});
  reply.text = sql_in_reply(reply.text);
  return reply;
}

Rewording Advisor::reword(std::string_view prompt, const std::string& question) {
  return reply_to({.prompt = make_prompt(prompt, {{"question", question}}),
                   .max_tokens = 60,
                   .stop = {"\n"},
                   .draft_source = question});
}

}  // namespace rowsight
