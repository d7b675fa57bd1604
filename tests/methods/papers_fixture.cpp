#include "methods/papers_fixture.h"

#include "methods/method.h"
#include "methods/papers/parts/answers.h"
#include "query/fixture.h"

namespace rowsight::papers {

Grid ferries() {
  return {.name = "ferries",
          .caption = "Ferries",
          .header = {"Ship", "Home port", "Seats", "Note"},
          .rows = {{"Marlin (UK)", "Oban", "420", "late"},
                   {"Tern (NO)", "Wick", "180", "fine"},
                   {"Selkie (UK)", "Oban", "650", "late"},
                   {"Puffin (IE)", "Oban", "90", "-"},
                   {"Skua (NO)", "Leith", "300", "rusty"}}};
}

Grid numbers(int count) {
  Grid table{.name = "numbers", .header = {"n", "word"}};
  for (int n = 1; n <= count; ++n) table.rows.push_back({concat(n), concat("item number ", n)});
  return table;
}

std::string repeated(const std::string& reply, std::size_t count) {
  return join(Texts(count, reply), "~");
}

std::vector<Generation> QueuedModel::generate(std::span<const GenerateRequest> batch,
                                              Control& control) {
  reply = [&](const std::string& prompt) {
    if (queue.empty()) throw std::logic_error("One call too many:\n" + prompt);
    auto text = queue.front();
    queue.pop_front();
    return text;
  };
  fault = [&](auto& prompt) { return count_tokens(prompt) >= context ? "too long" : ""; };
  requests.insert(requests.end(), batch.begin(), batch.end());
  auto results = ScriptedModel::generate(batch, control);
  for (auto& result : results) result.truncated = result.text.ends_with("…");
  return results;
}

void Papers::load(const std::vector<Source>& sources) { bench = std::make_shared<Bench>(sources); }

std::string Papers::query(const std::string& sql) { return bench->text(sql); }

std::string Papers::ask(const std::string& method, const std::string& script,
                        const std::string& question) {
  if (!bench) load({ferries()});
  const auto replies = script.empty() ? Texts() : split(script, "~");
  model.queue.assign(replies.begin(), replies.end());
  model.requests.clear();
  trace.clear();
  const Profile profile;
  MethodContext context{bench->catalog, profile, bench->runner, bench->reader, model,
                        bench->control, &trace,  cache,         roles};
  std::string outcome;
  try {
    answer = find_method(method)(context, question);
    outcome = answer.status == Status::answered ? bar_line(flattened(answer.result)) : "declined";
  } catch (const Error& error) {
    outcome = concat("error: ", error.what());
  }
  return model.queue.empty() ? outcome : concat("replies left over, and ", outcome);
}

std::string Papers::traced(const std::string& kind) {
  Texts outputs;
  for (const auto& step : trace)
    if (step.kind == kind) outputs.push_back(step.output);
  return join(outputs, "\n");
}

std::string Papers::calls() {
  Texts all;
  const auto& sent = model.requests;
  for (std::size_t i = 0, next = 1; i < sent.size(); i = next++) {
    while (next < sent.size() && sent[next].seed > sent[next - 1].seed &&
           sent[next].temperature == sent[i].temperature && prompt(next) == prompt(i))
      ++next;
    all.push_back(fmt::format("{}@{}", next - i, sent[i].temperature));
  }
  return join(all, " ");
}

void same(const std::string& found, const std::string& wanted, std::source_location at) {
  if (found != wanted)
    ADD_FAILURE_AT(at.file_name(), static_cast<int>(at.line())) << found << "\nis not\n" << wanted;
}

void same(std::size_t found, std::size_t wanted, std::source_location at) {
  same(concat(found), concat(wanted), at);
}

void holds(const std::string& text, const std::string& part, std::source_location at) {
  if (!mentions(text, part))
    ADD_FAILURE_AT(at.file_name(), static_cast<int>(at.line())) << text << "\nlacks\n" << part;
}

void lacks(const std::string& text, const std::string& part, std::source_location at) {
  if (mentions(text, part))
    ADD_FAILURE_AT(at.file_name(), static_cast<int>(at.line())) << text << "\nholds\n" << part;
}

}  // namespace rowsight::papers
