#include "methods/papers/parts/job.h"

#include "methods/method.h"
#include "model/embedded/file_cache.h"
#include "model/replies.h"

namespace rowsight::papers {
namespace {

constexpr std::uintmax_t reply_cache_bytes = 100'000'000;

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

/// Replies to the prompts that depend on the table alone.
class ReplyCache {
 public:
  explicit ReplyCache(MethodContext& context)
      : model_(context.model),
        files_(context.cache_dir.empty() ? "" : context.cache_dir / "methods", reply_cache_bytes) {}

  std::optional<Generation> read(const GenerateRequest& request) {
    const auto kept = files_.read(key(request));
    if (!kept) return std::nullopt;
    return Generation{.text = std::string(kept->bytes.substr(1)),
                      .truncated = kept->bytes[0] == '-'};
  }

  void write(const GenerateRequest& request, const Generation& written) {
    const auto value = (written.truncated ? "-" : "+") + written.text;
    if (files_.make_room(value.size(), embedded::FileCache::Time::clock::now()))
      files_.write(key(request), value);
  }

 private:
  std::string key(const GenerateRequest& request) {
    return sha256(concat(model_.identity(), "\n", request.max_tokens, " ",
                         std::to_string(request.temperature), "\n", to_text(request.prompt)));
  }

  Model& model_;
  embedded::FileCache files_;
};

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
  // The instruction and the request stand around the demonstrations, which have two messages each.
  auto& messages = prompt.messages;
  const auto kept = 2 + 2 * settings.count("shots", messages.size());
  while (messages.size() > kept) messages.erase(messages.end() - 3, messages.end() - 1);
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

std::vector<Reply> Job::ask_all(const std::vector<Call>& calls) {
  ReplyCache cache(context_);
  std::vector<Reply> replies;
  std::vector<GenerateRequest> requests;
  std::vector<std::pair<const Call*, std::size_t>> waiting;  // With the place of its reply.
  for (const auto& call : calls) {
    GenerateRequest request{.prompt = call.prompt,
                            .max_tokens = static_cast<int>(settings.count("tokens", call.tokens)),
                            .temperature = call.temperature,
                            .seed = call.seed};
    if (call.form != Form::prose) request.stop = {ending(call.form)};
    if (const auto kept = call.cached ? cache.read(request) : std::nullopt) {
      trace("cached", to_text(call.prompt), kept->text);
      replies.push_back(reply_to(call, *kept));
      continue;
    }
    ++calls_;
    for (auto left = std::min(call.samples, settings.count("samples", call.samples)); left > 0;
         --left) {
      ++request.seed;
      requests.push_back(request);
      waiting.emplace_back(&call, replies.size());
      replies.emplace_back();
    }
  }
  if (requests.empty()) return replies;
  samples_ += requests.size();
  const auto written = context_.model.generate(requests, context_.control);
  for (std::size_t i = 0; i < requests.size(); ++i) {
    if (!written[i].error.empty()) fail(context_.model, requests[i], written[i].error);
    const auto [call, place] = waiting[i];
    if (call->cached) cache.write(requests[i], written[i]);
    replies[place] = reply_to(*call, written[i]);
  }
  return replies;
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

bool Job::fits(const Call& call) const {
  return count_tokens(to_text(call.prompt)) + settings.count("tokens", call.tokens) <=
         static_cast<std::size_t>(context_.model.context_tokens());
}

void Job::trace(const std::string& kind, const std::string& input, const std::string& output) {
  if (context_.trace != nullptr) context_.trace->push_back({kind, input, output});
}

void Job::notice(const std::string& text) {
  if (!has(notices_, text)) notices_.push_back(text);
}

Answer Job::complete(Answer answer) {
  trace("count", "calls and samples", concat("calls=", calls_, " samples=", samples_));
  answer.notices = notices_;
  answer.usage.rows_read = static_cast<std::int64_t>(std::min(rows_shown_, table.rows.size()));
  return answer;
}

}  // namespace rowsight::papers
