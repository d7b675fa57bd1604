#include "rowsight/review.h"

#include <fmt/format.h>

#include <algorithm>

#include "authoring/agreement.h"
#include "eval/json.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace {

using namespace authoring;
using nlohmann::json;

constexpr std::int64_t most_rows_shown = 2000;

/// The question as its reviewers want it.
json reviewed_line(json line, const Decisions& decisions) {
  const auto& changes = decisions.winner()->at("changes");
  line.update(changes);
  if (changes.contains("expect") || changes.contains("answerable")) {
    // These would speak for the old answer.
    for (const auto* field : {"sql", "explanation", "fact", "why", "answers"}) line.erase(field);
  }
  for (const auto& [field, value] : changes.items()) line["corrected"].push_back(field);
  for (const auto& decision : decisions.latest)
    line["reviewed_by"].push_back(decision.at("reviewer"));
  return line;
}

}  // namespace

struct Review::State {
  [[nodiscard]] const json& line(const std::string& id) const {
    if (!places.contains(id)) throw NotFound(fmt::format("There is no question '{}'.", id));
    return lines[places.at(id)];
  }

  [[nodiscard]] fs::path journal() const { return folder / "reviews.jsonl"; }

  /// In the order of `lines`.
  [[nodiscard]] std::vector<Reviewed> reviewed() const {
    auto decisions = read_decisions(journal());
    std::vector<Reviewed> all;
    all.reserve(lines.size());
    for (const auto& one : lines)
      all.push_back({text_from(one.value("kind", json("all"))), decisions[one.at("id")]});
    return all;
  }

  Engine& engine;
  fs::path folder;
  std::vector<json> lines;
  std::map<std::string, std::size_t> places;
};

Review::Review(Engine& engine, const fs::path& folder) : state_(new State{engine, folder}) {
  const auto file = folder / "questions.jsonl";
  if (folder.empty() || !fs::is_regular_file(file))
    throw UsageError("Name a folder that holds questions.jsonl, as `rowsight generate` makes one.");
  read_json_lines(file, [&](json line, std::size_t /*number*/) {
    if (line.value("version", 1) > 1)
      throw Error("it was written for a later release; upgrade rowsight");
    if (!line.contains("id") || !line["question"].is_string() || !line["table"].is_string())
      throw Error(R"(a question needs "id", "question" and "table" to be reviewed)");
    line["id"] = text_from(line["id"]);
    if (!state_->places.emplace(line["id"], state_->lines.size()).second)
      throw Error("an earlier question has the same id");
    state_->lines.push_back(std::move(line));
  });
  if (state_->lines.empty()) throw Error(fmt::format("'{}' holds no question.", file.string()));
  read_decisions(state_->journal());  // A damaged file is reported now, and never added to.
}

Review::~Review() = default;

std::string Review::overview(const std::string& reviewer) const {
  const auto reviewed = state_->reviewed();
  auto questions = Figures::array();
  for (std::size_t i = 0; i < reviewed.size(); ++i) {
    const auto& [kind, decisions] = reviewed[i];
    const auto* own = decisions.by(std::string(trim(reviewer)));
    const auto state = decisions.state();
    // A second reviewer is to judge without knowing the first one's verdict.
    const bool is_hidden = own == nullptr && decisions.winner() != nullptr;
    questions.push_back({{"id", text_from(state_->lines[i]["id"])},
                         {"question", text_from(state_->lines[i]["question"])},
                         {"kind", kind},
                         {"state", is_hidden ? "reviewed" : state},
                         {"reviews", decisions.latest.size()},
                         {"mine", own != nullptr}});
  }
  return Figures({{"questions", questions}, {"figures", review_figures(reviewed)}}).dump();
}

std::string Review::question(const std::string& id, const std::string& reviewer) const {
  json reply = {{"question", state_->line(id)}, {"mine", nullptr}, {"others", json::array()}};
  const auto decisions = read_decisions(state_->journal())[id];
  if (const auto* own = decisions.by(std::string(trim(reviewer)))) {
    reply["mine"] = *own;
    for (const auto& other : decisions.latest)
      if (&other != own) reply["others"].push_back(other);
  }
  return reply.dump();
}

Page Review::table(const std::string& id, Control& control) const {
  const Queried table(state_->engine, state_->folder / text_from(state_->line(id)["table"]), {},
                      control);
  Page page{.rows = table.rows(fmt::format("FROM t LIMIT {}", most_rows_shown + 1))};
  page.total = std::ssize(page.rows.rows);
  if (page.total > most_rows_shown)
    throw Error(fmt::format("This table has over {} rows, which is more than a review shows.",
                            most_rows_shown));
  for (std::int64_t row = 1; row <= page.total; ++row) page.places.push_back({row, row});
  return page;
}

void Review::decide(const std::string& decision) {
  try {
    const auto sent = json::parse(decision);
    add_decision(state_->journal(), sent, state_->line(sent.at("id")));
  } catch (const json::exception& fault) {
    throw UsageError(fmt::format("That is not a decision: {}.", reason(fault)));
  }
}

Statistics Review::export_accepted() const {
  const auto reviewed = state_->reviewed();
  std::string lines;
  for (std::size_t i = 0; i < reviewed.size(); ++i) {
    const auto& decisions = reviewed[i].decisions;
    if (decisions.winner() != nullptr && decisions.state() != "discarded")
      lines += reviewed_line(state_->lines[i], decisions).dump() + "\n";
  }
  if (lines.empty()) throw Error("No question has been accepted yet.");
  write_file_atomically(state_->folder / "accepted.jsonl", lines);
  return publish(review_figures(reviewed), "The review in figures", state_->folder / "review.md");
}

}  // namespace rowsight
