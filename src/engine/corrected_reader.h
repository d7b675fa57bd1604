#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "reader/model_reader.h"
#include "rowsight/engine.h"

namespace rowsight {

/// The model's readings with the user's corrections in their place. A corrected text counts as
/// known, so it is never read. Reports to `AskOptions::on_verdict`.
class CorrectedReader : public Reader {
 public:
  CorrectedReader(Model& model, const AskOptions& options, const std::filesystem::path& cache_dir,
                  std::filesystem::path data_dir, ReadElsewhere elsewhere);

  std::vector<std::optional<Reading>> recall(const ReadTask& task,
                                             std::span<const std::string> texts) override;
  std::vector<Reading> read(const ReadTask& task, std::span<const std::string> texts,
                            Control& control) override;
  std::vector<std::string> quote(const ReadTask& task, std::span<const std::string> texts,
                                 Control& control) override;
  std::optional<std::string> summarize(const std::string& instruction,
                                       std::span<const std::string> texts,
                                       Control& control) override {
    return reader_->summarize(instruction, texts, control);
  }

  [[nodiscard]] std::int64_t corrections_used() const { return std::ssize(used_); }

 private:
  /// By the question, then by the text's SHA-256.
  using Index = std::map<RowQuestion, std::map<std::string, Value>>;

  std::vector<std::optional<Reading>> corrections_for(const ReadTask& task,
                                                      std::span<const std::string> texts);
  void report(const ReadTask& task, std::string_view text, const Reading& reading,
              const std::optional<Reading>& models, Verdict::Origin origin) const;

  std::function<void(const Verdict&)> on_verdict_;
  std::filesystem::path data_dir_;
  std::optional<Index> index_;  ///< Loaded when a text is first asked about.
  std::set<const Value*> used_;
  std::unique_ptr<Reader> reader_;
};

}  // namespace rowsight
