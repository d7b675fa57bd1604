#include "reader/model_reader.h"

#include <algorithm>
#include <unordered_map>

#include "reader/pace.h"
#include "reader/store.h"
#include "reader/summary.h"
#include "reader/task_reader.h"

namespace rowsight {
namespace {

template <typename Texts>
std::vector<Digest> digests_of(const Texts& texts) {
  std::vector<Digest> digests(texts.size());
  std::ranges::transform(texts, digests.begin(), digest_of);
  return digests;
}

class ModelReader : public Reader {
 public:
  ModelReader(Model& model, const std::filesystem::path& cache_dir, OnRead on_read,
              ReadElsewhere elsewhere)
      : model_(model),
        store_(readings_file(cache_dir)),
        on_read_(std::move(on_read)),
        elsewhere_(std::move(elsewhere)) {}

  std::vector<std::optional<Reading>> recall(const ReadTask& task,
                                             std::span<const std::string> texts) override {
    return store_.find(key_of(task), digests_of(texts));
  }

  std::vector<Reading> read(const ReadTask& task, std::span<const std::string> texts,
                            Control& control) override {
    TaskReader reader(model_, store_, task, control);
    auto known = recall(task, texts);
    std::unordered_map<std::string_view, Reading> fresh;
    std::vector<std::string_view> unread;
    for (std::size_t i = 0; i < texts.size(); ++i)
      if ((!known[i] || !known[i]->error.empty()) && fresh.try_emplace(texts[i]).second)
        unread.push_back(texts[i]);
    std::ranges::sort(unread);  // Rows that begin alike then share their beginning.

    const auto keep = [&](Passages chunk, std::vector<Reading> readings) {
      store_.save(key_of(task), digests_of(chunk), readings);
      for (std::size_t i = 0; i < chunk.size(); ++i) {
        if (on_read_) on_read_(task, chunk[i], readings[i]);
        fresh[chunk[i]] = std::move(readings[i]);
      }
    };
    if (!elsewhere_ || !elsewhere_(task, unread, keep, control)) {
      Pace pace("Reading rows", unread, control);
      for (auto chunk = pace.next(); !chunk.empty(); chunk = pace.next())
        keep(chunk, reader.read(chunk));
    }

    std::vector<Reading> readings(texts.size());
    for (std::size_t i = 0; i < texts.size(); ++i)
      readings[i] = fresh.contains(texts[i]) ? fresh[texts[i]] : std::move(*known[i]);
    return readings;
  }

  std::vector<std::string> quote(const ReadTask& task, std::span<const std::string> texts,
                                 Control& control) override {
    TaskReader reader(model_, store_, task, control);
    const auto readings = recall(task, texts);
    std::vector<std::string> quotes(texts.size());
    for (std::size_t i = 0; i < texts.size(); ++i)
      quotes[i] = reader.quote(texts[i], readings[i].value_or(Reading{}));
    return quotes;
  }

  std::optional<std::string> summarize(const std::string& instruction,
                                       std::span<const std::string> texts,
                                       Control& control) override {
    const auto task = task_key(model_, {"summary", instruction});
    const std::vector<Digest> all = {digest_of_list(texts)};
    if (const auto known = store_.find(task, all).front()) return known->text;
    const Reading summary{.text = summarize_texts(model_, instruction, texts, control)};
    if (summary.text) store_.save(task, all, {&summary, 1});
    return summary.text;
  }

 private:
  Digest key_of(const ReadTask& task) {
    // A filter and a score are the same reading.
    const auto kind = task.kind == ReadKind::score ? ReadKind::filter : task.kind;
    auto fields = task.labels;
    fields.insert(fields.begin(), {std::to_string(static_cast<int>(kind)), task.question});
    return task_key(model_, std::move(fields));
  }

  Model& model_;
  ReadingStore store_;
  OnRead on_read_;
  ReadElsewhere elsewhere_;
};

}  // namespace

std::unique_ptr<Reader> make_model_reader(Model& model, const std::filesystem::path& cache_dir,
                                          OnRead on_read, ReadElsewhere elsewhere) {
  return std::make_unique<ModelReader>(model, cache_dir, std::move(on_read), std::move(elsewhere));
}

}  // namespace rowsight
