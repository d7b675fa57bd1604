#include "reader/model_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "reader/examiner.h"
#include "reader/pace.h"
#include "reader/passages.h"
#include "reader/prompts.h"
#include "reader/store.h"
#include "reader/summary.h"
#include "util/text.h"

namespace rowsight {
namespace {

/// Raise this when the same prompts lead to other readings, so that stored ones are not used.
constexpr int method_version = 1;

template <typename Texts>
std::vector<Digest> digests_of(const Texts& texts) {
  std::vector<Digest> digests(texts.size());
  std::ranges::transform(texts, digests.begin(), digest_of);
  return digests;
}

/// Two lists give the same string only if they are equal.
std::string unambiguous(std::span<const std::string> fields) {
  std::string all;
  for (const auto& field : fields) all += fmt::format("{}:{}", field.size(), field);
  return all;
}

void check_task(const ReadTask& task) {
  if (task.kind == ReadKind::classify && task.labels.empty())
    throw UsageError("ai_classify needs labels to choose from, such as ['praise', 'complaint'].");
  if (task.kind != ReadKind::classify && trim(task.question).empty())
    throw UsageError("The question about the text is empty; write what to look for.");
}

class ModelReader : public Reader {
 public:
  ModelReader(Model& model, const std::filesystem::path& cache_dir)
      : model_(model), store_(cache_dir.empty() ? cache_dir : cache_dir / "readings.sqlite") {}

  std::vector<std::optional<Reading>> recall(const ReadTask& task,
                                             std::span<const std::string> texts) override {
    return store_.find(key_of(task), digests_of(texts));
  }

  std::vector<Reading> read(const ReadTask& task, std::span<const std::string> texts,
                            Control& control) override {
    check_task(task);
    auto known = recall(task, texts);
    std::unordered_map<std::string_view, Reading> fresh;
    std::vector<std::string_view> unread;
    for (std::size_t i = 0; i < texts.size(); ++i)
      if ((!known[i] || !known[i]->error.empty()) && fresh.try_emplace(texts[i]).second)
        unread.push_back(texts[i]);

    const auto examiner = examiner_for(task);
    Pace pace("Reading rows", unread, control);
    for (auto chunk = pace.next(); !chunk.empty(); chunk = pace.next()) {
      auto readings = read_chunk(task, *examiner, chunk, control);
      store_.save(key_of(task), digests_of(chunk), readings);
      for (std::size_t i = 0; i < chunk.size(); ++i) fresh[chunk[i]] = std::move(readings[i]);
    }

    std::vector<Reading> readings(texts.size());
    for (std::size_t i = 0; i < texts.size(); ++i)
      readings[i] = fresh.contains(texts[i]) ? fresh[texts[i]] : std::move(*known[i]);
    return readings;
  }

  std::vector<std::string> quote(const ReadTask& task, std::span<const std::string> texts,
                                 Control& /*control*/) override {
    const auto readings = recall(task, texts);
    std::vector<std::string> quotes;
    for (std::size_t i = 0; i < texts.size(); ++i) {
      const auto text = trim(texts[i]);
      const auto answer = readings[i] ? readings[i]->text.value_or("") : "";
      if (!is_long(text)) {
        quotes.emplace_back(text);
      } else if (const auto span = find_words(text, answer)) {
        quotes.emplace_back(sentences_around(text, *span));
      } else {
        const auto like = sentences_like(text, task.question + answer);
        quotes.emplace_back(like.empty() ? sentences_of(text).front() : like.front());
      }
    }
    return quotes;
  }

  std::optional<std::string> summarize(const std::string& instruction,
                                       std::span<const std::string> texts,
                                       Control& control) override {
    const auto task = key_of("summary", instruction);
    const std::vector<Digest> all = {digest_of(unambiguous(texts))};
    if (const auto known = store_.find(task, all).front()) return known->text;
    const Reading summary{.text = summarize_texts(model_, instruction, texts, control)};
    if (summary.text) store_.save(task, all, {&summary, 1});
    return summary.text;
  }

 private:
  Digest key_of(const std::string& kind, const std::string& wording) {
    static const auto version = std::to_string(method_version) + prompts_version();
    return digest_of(unambiguous(std::array{model_.identity(), version, kind, wording}));
  }

  Digest key_of(const ReadTask& task) {
    // A filter and a score are the same reading.
    const auto kind = task.kind == ReadKind::score ? ReadKind::filter : task.kind;
    return key_of(std::to_string(static_cast<int>(kind)), task.question + unambiguous(task.labels));
  }

  std::unique_ptr<Examiner> examiner_for(const ReadTask& task) {
    if (task.kind == ReadKind::classify) return make_label_examiner(model_, task);
    if (task.kind == ReadKind::extract || task.kind == ReadKind::number)
      return make_span_examiner(model_, task);
    return make_verdict_examiner(model_, task);
  }

  /// The most tokens of text in one prompt. It is the same for all questions of ordinary length,
  /// so that they cut a text alike and share its saved state.
  int room_for_text(const ReadTask& task) {
    constexpr int ordinary_question = 128;
    constexpr int wording_and_reply = 192;
    const int question = 2 * model_.count_tokens(task.question + join(task.labels, "; "));
    const int opening = model_.count_tokens(to_text(make_prompt("read/long", {{"text", ""}})));
    const int room = model_.context_tokens() - opening - wording_and_reply -
                     std::max(question, ordinary_question);
    if (room < ordinary_question)
      throw Error(fmt::format(
          "The question leaves no room for the text in the model's context of {} tokens; shorten "
          "it, or use a model with a longer context.",
          model_.context_tokens()));
    return room;
  }

  std::vector<Reading> read_chunk(const ReadTask& task, Examiner& examiner,
                                  std::span<const std::string_view> texts, Control& control) {
    const int room = room_for_text(task);
    const auto fits = [&](std::string_view text) {
      return std::ssize(text) <= room || model_.count_tokens(std::string(text)) <= room;
    };
    std::vector<std::string_view> passages;
    std::vector<std::size_t> counts;
    for (const auto text : texts) {
      const auto pieces =
          trim(text).empty() ? std::vector<std::string_view>() : pieces_of(trim(text), fits);
      passages.insert(passages.end(), pieces.begin(), pieces.end());
      counts.push_back(pieces.size());
    }
    const auto parts = passages.empty() ? std::vector<Reading>() : examiner.read(passages, control);

    std::vector<Reading> readings;
    std::span rest(parts);
    for (const auto count : counts) {
      const auto own = rest.first(count);
      rest = rest.subspan(count);
      const auto failed = std::ranges::find_if(own, [](auto& part) { return !part.error.empty(); });
      readings.push_back(failed != own.end() ? *failed : examiner.combine(own));
    }
    return readings;
  }

  Model& model_;
  ReadingStore store_;
};

}  // namespace

std::unique_ptr<Reader> make_model_reader(Model& model, const std::filesystem::path& cache_dir) {
  return std::make_unique<ModelReader>(model, cache_dir);
}

}  // namespace rowsight
