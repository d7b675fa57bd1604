#include "reader/interview.h"

#include <algorithm>
#include <cmath>

#include "util/resources.h"
#include "util/text.h"

namespace rowsight {
namespace {

/// Raise this when the same prompts lead to other readings, so that stored ones are not used.
constexpr int method_version = 5;

std::string prompts_version() {
  auto all = std::to_string(method_version);
  for (const std::string name :
       {"as_question", "examples", "is_name", "label_question", "long", "made_up_answer", "pointer",
        "short", "short_label", "statements", "summary", "unrelated_text"})
    all += resource("prompts/read/" + name + ".txt");
  return all;
}

/// A server may take the reply's beginning as no more than a hint, so all of it but the last line
/// goes to the user's turn.
Prompt suited_to(Model& model, Prompt prompt) {
  const auto last_line = prompt.reply_start.rfind('\n');
  if (model.scores_any_text() || last_line == std::string::npos) return prompt;
  prompt.messages.back().text += "\n\n" + prompt.reply_start.substr(0, last_line);
  prompt.reply_start.erase(0, last_line + 1);
  return prompt;
}

std::string unquoted(std::string_view reply, bool opened) {
  reply = trim(reply);
  if (!opened && reply.starts_with('"')) {
    reply.remove_prefix(1);
    opened = true;
  }
  return std::string(opened ? trim(reply.substr(0, reply.rfind('"'))) : reply);
}

}  // namespace

bool is_long(std::string_view text) {
  constexpr std::size_t most_short_bytes = 500;
  return text.size() > most_short_bytes;
}

Prompt Interview::prompt(std::string_view text, const std::string& question) const {
  return prompt_from(is_long(text) ? "long" : "short",
                     {{"text", std::string(text)}, {"question", question}});
}

Prompt Interview::prompt_from(const std::string& name, const PromptValues& values) const {
  static const auto examples = make_prompt("read/examples");
  auto rest = make_prompt("read/" + name, values);
  Prompt whole{examples.messages, std::move(rest.reply_start)};
  auto& turn = whole.messages.back();
  for (const auto offset : rest.messages.front().keep)
    turn.keep.push_back(turn.text.size() + offset);
  turn.text += rest.messages.front().text;
  return suited_to(model_, std::move(whole));
}

std::vector<Odds> Interview::odds(std::span<const std::string_view> texts,
                                  const std::string& question, Choice choice) {
  std::vector<ScoreRequest> requests;
  for (const auto text : texts) {
    auto asked = prompt(text, question);
    auto& turn = asked.messages.back();
    if (choice.goes_on) turn.keep.push_back(turn.text.size() + asked.reply_start.size());
    requests.push_back({std::move(asked), {std::string(choice.wanted), std::string(choice.other)}});
  }
  std::vector<Odds> all;
  for (const auto& scores : model_.score(requests, control_)) {
    auto& odds = all.emplace_back(Odds{.error = scores.error});
    if (odds.error.empty()) odds.value = scores.logprobs[0] - scores.logprobs[1];
    if (std::isnan(odds.value)) odds.error = "The model's reply was not an answer to the question.";
  }
  return all;
}

std::vector<Generation> Interview::copy(std::span<const std::string_view> texts,
                                        const std::string& question, int max_tokens,
                                        bool must_quote) {
  if (texts.empty()) return {};
  std::vector<GenerateRequest> requests;
  for (const auto text : texts) {
    auto& request = requests.emplace_back(GenerateRequest{.prompt = prompt(text, question),
                                                          .max_tokens = max_tokens,
                                                          .stop = {"\n"},
                                                          .draft_source = std::string(text)});
    if (!must_quote) continue;
    request.prompt.reply_start += " \"";
    if (text.find('"') == std::string_view::npos) request.stop.emplace_back("\"");
  }
  auto replies = model_.generate(requests, control_);
  for (auto& reply : replies) reply.text = unquoted(reply.text, must_quote);
  return replies;
}

Generation Interview::point(std::string_view text, const std::string& question,
                            const std::string& answer) {
  constexpr int enough_tokens = 6;
  const auto follow_up = make_prompt("read/pointer", {{"question", question}, {"answer", answer}});
  return copy({&text, 1}, follow_up.messages.front().text, enough_tokens, true).front();
}

std::string Interview::rewrite(const std::string& name, const std::string& question,
                               const std::string& stop) {
  constexpr int spare_tokens = 24;
  const auto task = task_key(model_, {"rewrite", name});
  if (const auto known = store_.find(task, question)) return known->text.value_or("");
  const GenerateRequest request{
      .prompt = suited_to(model_, make_prompt("read/" + name, {{"question", question}})),
      .max_tokens = 2 * model_.count_tokens(question) + spare_tokens,
      .stop = {stop},
      .draft_source = question};
  const auto reply = model_.generate({&request, 1}, control_).front();
  if (!reply.error.empty()) throw PreparationFailed(reply.error);
  std::string text(trim(reply.text));
  store_.save(task, question, {.text = text});
  return text;
}

std::vector<double> Interview::anchors(std::span<const std::string> texts,
                                       const std::string& question, Choice choice) {
  const auto task = task_key(model_, {"anchor", question, std::string(choice.wanted)});
  std::vector<double> values;
  for (const auto& text : texts)
    if (const auto known = store_.find(task, text)) values.push_back(known->number.value_or(NAN));
  if (values.size() == texts.size()) return values;
  values.clear();
  const std::vector<std::string_view> views(texts.begin(), texts.end());
  for (const auto& fresh : odds(views, question, choice)) {
    // A reply that is no answer makes a useless anchor, which is not a failure.
    if (!fresh.error.empty() && !std::isnan(fresh.value)) throw PreparationFailed(fresh.error);
    store_.save(task, texts[values.size()], {.number = fresh.value});
    values.push_back(fresh.value);
  }
  return values;
}

std::vector<double> Interview::anchor(const ScoreRequest& request) {
  const auto task = task_key(model_, {"anchor", to_text(request.prompt)});
  std::vector<double> values;
  for (const auto& reply : request.continuations)
    if (const auto known = store_.find(task, reply)) values.push_back(known->number.value_or(0));
  if (values.size() == request.continuations.size()) return values;
  const auto scores = model_.score({&request, 1}, control_).front();
  if (!scores.error.empty()) throw PreparationFailed(scores.error);
  for (std::size_t i = 0; i < scores.logprobs.size(); ++i)
    store_.save(task, request.continuations[i], {.number = scores.logprobs[i]});
  return scores.logprobs;
}

Digest task_key(Model& model, std::vector<std::string> task) {
  static const auto version = prompts_version();
  task.insert(task.end(), {model.identity(), version});
  return digest_of_list(task);
}

double chance_from(double odds) { return 1 / (1 + std::exp(-odds)); }

}  // namespace rowsight
