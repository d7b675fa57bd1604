// Runs the papers' methods against a model with queued replies. The heavy headers stay in the
// source file, so that each file of tests is quick to compile.
#pragma once

#include <gtest/gtest.h>

#include <deque>
#include <filesystem>
#include <source_location>

#include "methods/papers/parts/tables.h"
#include "rowsight/answer.h"
#include "support/scripted_model.h"
#include "util/text.h"

namespace rowsight {
struct Bench;
class Roles;
}  // namespace rowsight

namespace rowsight::papers {

/// The table that is loaded unless a test loads another.
Grid ferries();
Grid numbers(int count);
/// Part of a script.
std::string repeated(const std::string& reply, std::size_t count);

/// Gives queued replies. One that ends in "…" is cut off, and a prompt too long fails.
class QueuedModel : public ScriptedModel {
 public:
  std::deque<std::string> queue;
  std::vector<GenerateRequest> requests;

  std::vector<Generation> generate(std::span<const GenerateRequest> batch,
                                   Control& control) override;
};

struct Papers : testing::Test {
  void load(const std::vector<Source>& sources);
  /// The result of SQL on the loaded tables, as text.
  std::string query(const std::string& sql);

  /// The answer's cells, or the error. `script` has a "~" between replies, and must be used up.
  std::string ask(const std::string& method, const std::string& script,
                  const std::string& question = "Which?");

  std::string judge(const std::string& method, const std::string& script) {
    return ask(method, script, "True or false: Oban has most");
  }

  std::string prompt(std::size_t call) { return to_text(model.requests.at(call).prompt); }
  /// The message that follows the demonstrations.
  std::string request(std::size_t call) {
    return model.requests.at(call).prompt.messages.back().text;
  }
  std::string last_request() { return request(model.requests.size() - 1); }
  std::size_t shots(std::size_t call) {
    return model.requests.at(call).prompt.messages.size() / 2 - 1;
  }
  std::string notices() { return join(answer.notices, " "); }

  /// The outputs of the steps of this kind, one a line.
  std::string traced(const std::string& kind);
  /// Each call as SAMPLES@TEMPERATURE.
  std::string calls();

  std::shared_ptr<Bench> bench;
  QueuedModel model;
  Roles* roles = nullptr;
  std::vector<TraceStep> trace;
  std::filesystem::path cache;
  Answer answer;
};

// Plain functions are quicker to compile and lint than matchers.
void same(const std::string& found, const std::string& wanted,
          std::source_location at = std::source_location::current());
void same(std::size_t found, std::size_t wanted,
          std::source_location at = std::source_location::current());
void holds(const std::string& text, const std::string& part,
           std::source_location at = std::source_location::current());
void lacks(const std::string& text, const std::string& part,
           std::source_location at = std::source_location::current());

}  // namespace rowsight::papers
