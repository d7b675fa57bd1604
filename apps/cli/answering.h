#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "invocation.h"

namespace rowsight::cli {

/// What `ask`, `sql` and `chat` have in common: files, and a question or a query, give an answer.
class Answering {
 public:
  using Call = Answer (Engine::*)(Tables&, const std::string&, const AskOptions&, Control&);

  enum class Detail : std::uint8_t { explained, rows_only };

  /// Declares the arguments and options. `noun` is "question" or "query", if one follows the files.
  Answering(Command& command, Invocation& run, std::string noun);

  /// Loads the files, makes the call, writes --output and --chart, and sets the exit status.
  Answer answer(Call call);
  /// The files, once the paths of --output and --chart are found to be safe.
  [[nodiscard]] std::vector<Source> sources() const;
  /// Writes --output and --chart, and sets the exit status.
  void save(const Answer& answer, const std::string& title);
  /// Prints the answer in the chosen format; `detail` applies to --format table.
  void print(const Answer& answer, Detail detail);

  [[nodiscard]] bool prints_json() const { return run_.json || format_ == "json"; }

  AskOptions options;

 private:
  void check_arguments() const;

  Invocation& run_;
  std::string noun_;
  std::vector<std::string> arguments_;
  std::string format_ = "table";
  std::filesystem::path output_;
  std::filesystem::path chart_;
};

}  // namespace rowsight::cli
