#include "methods/papers/parts/job.h"

#include "chart/png.h"
#include "methods/method.h"
#include "methods/remembering_model.h"
#include "model/replies.h"
#include "model/roles.h"

namespace rowsight::papers {
namespace {

std::string ending(Form form) {
  return form == Form::line ? "\n" : form == Form::json ? "}" : form == Form::sql ? ";\n" : "";
}

Reply reply_to(const Call& call, const Generation& written) {
  const auto& start = call.prompt.reply_start;
  const auto end = ending(call.form);
  const auto body =
      written.text.substr(0, end.empty() ? std::string::npos : written.text.find(end));
  return {.text = call.form == Form::sql ? sql_in_reply(body, start)
                                         : concat(start, body, call.form == Form::json ? end : ""),
          .truncated = written.truncated,
          .tokens = written.tokens.generated};
}

/// The instruction and the request stand around the demonstrations, which have two messages each.
std::size_t demonstrations(const Prompt& prompt) {
  return std::max<std::size_t>(prompt.messages.size() / 2, 1) - 1;
}

void drop_last_demonstration(Prompt& prompt) {
  prompt.messages.erase(prompt.messages.end() - 3, prompt.messages.end() - 1);
}

/// Turns a failure of the work into that of the role.
template <typename Work>
auto in_role(const std::string& role, Work work) {
  try {
    return work();
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    throw RoleFailed(concat("The ", role, " role failed. ", error.what(),
                            role == "vision" ? " --method cfms:look=data needs no picture." : ""));
  }
}

[[noreturn]] void fail(Model& model, const GenerateRequest& request, const std::string& error) {
  const int needed = model.count_tokens(to_text(request.prompt));
  if (needed < model.context_tokens()) throw Error(error);
  throw Error(concat("The table does not fit the model's context: this method's prompt has about ",
                     needed, " tokens, and the model takes ", model.context_tokens(),
                     "; use --method auto, or a model with a longer context."));
}

}  // namespace

PromptValues prompt_parts(const std::string& name) {
  PromptValues parts;
  for (const auto& section : make_prompt("methods/" + name).messages)
    parts[section.role] = section.text;
  return parts;
}

Job::Job(MethodContext& context, const Settings& settings, std::string question)
    : settings(settings),
      question(std::move(question)),
      is_claim(ascii_lower(this->question).starts_with("true or false")),
      table(read_table(context)),
      context_(context) {}

Prompt Job::prompt(const std::string& name, PromptValues values) const {
  static const auto parts = prompt_parts("parts");
  values.insert(parts.begin(), parts.end());
  values.emplace("question", question);
  auto prompt = make_prompt("methods/" + name, values);
  while (demonstrations(prompt) > settings.count("shots", demonstrations(prompt)))
    drop_last_demonstration(prompt);
  return prompt;
}

std::string Job::show(std::string (*rendering)(const Grid&), const Grid& shown) {
  count_as_read(shown);
  return rendering(shown);
}

Grid Job::at_most(std::size_t rows, const Grid& whole) {
  if (whole.rows.size() > rows) {
    notice(concat("As in the original method, the model saw only the first ", rows, " of ",
                  whole.rows.size(), " rows in one step or more."));
  }
  return first_rows(whole, rows);
}

bool Job::can_see() const { return context_.roles != nullptr; }

std::string Job::draw(const Chart& chart) {
  constexpr int pixels_wide = 1024;
  auto picture = in_role("vision", [&] { return to_png(chart, pixels_wide, context_.control); });
  if (!picture.missing_characters.empty())
    notice(concat("No font here can draw ", picture.missing_characters, " in the chart."));
  trace("picture", concat(chart_kind_name(chart.kind), " chart: ", chart.title),
        concat("a PNG of ", picture.png.size(), " bytes"));
  return std::move(picture.png);
}

std::shared_ptr<Model> Job::player(const Call& call) {
  if (context_.roles == nullptr || call.role.empty()) return nullptr;
  return in_role(call.role, [&] {
    return call.picture.empty() ? context_.roles->player(call.role, context_.control)
                                : context_.roles->viewer(call.picture, context_.control);
  });
}

std::vector<Reply> Job::ask_all(const std::vector<Call>& calls) {
  const auto players = mapped(calls, [&](const Call& call) { return player(call); });
  std::vector<Reply> replies;
  for (std::size_t first = 0, end = 0; first < calls.size(); first = end) {
    while (end < calls.size() && players[end] == players[first] &&
           calls[end].cached == calls[first].cached)
      ++end;
    if (players[first]) trace("role", calls[first].role, players[first]->name());
    const auto more = ask_model(players[first].get(), std::span(calls).subspan(first, end - first));
    replies.insert(replies.end(), more.begin(), more.end());
  }
  return replies;
}

std::vector<Reply> Job::ask_model(Model* player, std::span<const Call> calls) {
  std::vector<GenerateRequest> requests;
  std::vector<const Call*> callers;
  for (const auto& call : calls) {
    GenerateRequest request{.prompt = call.prompt,
                            .max_tokens = static_cast<int>(settings.count("tokens", call.tokens)),
                            .temperature = call.temperature,
                            .seed = call.seed};
    if (call.form != Form::prose) request.stop = {ending(call.form)};
    for (auto left = std::min(call.samples, settings.count("samples", call.samples)); left > 0;
         --left) {
      ++request.seed;
      requests.push_back(request);
      callers.push_back(&call);
    }
  }
  calls_ += calls.size();
  samples_ += requests.size();

  auto& model = player != nullptr ? *player : context_.model;
  RememberingModel remembering(model, context_.cache_dir);
  remembering.on_recall = [&](const GenerateRequest& request, const Generation& kept) {
    trace("cached", to_text(request.prompt), kept.text);
    --calls_;
    --samples_;
  };
  const auto generate = [&] {
    return (calls[0].cached ? remembering : model).generate(requests, context_.control);
  };
  const auto written = player != nullptr ? in_role(calls[0].role, generate) : generate();
  return mapped(first_places(requests.size()), [&](std::size_t i) {
    if (!written[i].error.empty()) fail(model, requests[i], written[i].error);
    return reply_to(*callers[i], written[i]);
  });
}

Texts Job::sample(const Call& call) {
  Texts texts;
  for (const auto& reply : ask_all({call}))
    if (!reply.truncated) texts.push_back(reply.text);
  return texts;
}

std::string Job::finished(const Reply& reply) const {
  if (!reply.truncated) return reply.text;
  throw StepFailed(concat("The model's reply was cut off after ", reply.tokens,
                          " tokens; raise the method's setting tokens, unless the context of ",
                          context_.model.context_tokens(), " tokens is full."));
}

std::size_t Job::count_tokens(const std::string& text) const {
  return context_.model.count_tokens(text);
}

Call Job::fitted(Call call) const {
  while (demonstrations(call.prompt) > 0 &&
         count_tokens(to_text(call.prompt)) + settings.count("tokens", call.tokens) >
             static_cast<std::size_t>(context_.model.context_tokens()))
    drop_last_demonstration(call.prompt);
  return call;
}

void Job::trace(const std::string& kind, const std::string& input, const std::string& output) {
  if (context_.trace != nullptr) context_.trace->push_back({kind, input, output});
}

void Job::notice(const std::string& text) {
  if (!has(notices_, text)) notices_.push_back(text);
}

Answer Job::complete(Answer (*method)(Job&)) {
  const auto count = [&] {
    trace("count", "calls and samples", concat("calls=", calls_, " samples=", samples_));
  };
  Answer answer;
  try {
    answer = method(*this);
  } catch (const Error&) {
    count();
    throw;
  }
  count();
  answer.notices = notices_;
  answer.usage.rows_read = static_cast<std::int64_t>(std::min(rows_shown_, table.rows.size()));
  return answer;
}

}  // namespace rowsight::papers
