// Users keep their reviews, so a field here may be added to but never renamed or given a new
// meaning.
#include "authoring/decisions.h"

#include <fmt/chrono.h>

#include <algorithm>

#include "eval/json.h"
#include "rowsight/error.h"
#include "util/journal.h"
#include "util/text.h"

namespace rowsight::authoring {
namespace {

using nlohmann::json;

constexpr int format_version = 1;

bool agree(const Decision& a, const Decision& b) {
  return a.at("verdict") == b.at("verdict") && a.at("changes") == b.at("changes");
}

std::string text_in(const json& sent, const char* field) {
  return std::string(trim(sent.value(field, "")));
}

json checked_ratings(const json& ratings) {
  auto kept = json::object();
  for (const auto* name : rating_names) {
    const auto rating = ratings.value(name, json());
    if (rating.is_null()) continue;
    if (!rating.is_number_integer() || rating < 1 || rating > 5)
      throw UsageError("A rating runs from 1 to 5.");
    kept[name] = rating;
  }
  return kept;
}

void check_answer(const json& rows) {
  const auto is_odd = [&](const json& row) {
    return !row.is_array() || row.empty() || row.size() != rows[0].size() ||
           !std::ranges::all_of(row, &json::is_primitive);
  };
  if (!rows.is_array() || rows.empty() || std::ranges::any_of(rows, is_odd))
    throw UsageError("The answer needs at least one row, and equally many cells in each.");
}

/// The fields that a correction makes different.
json changes_in(const json& sent, const json& question) {
  const auto was_answerable = question.value("answerable", true);
  const auto old_answer = question.value("expect", json::array());
  const auto text =
      sent.contains("question") ? text_in(sent, "question") : text_from(question.at("question"));
  const auto answerable = sent.value("answerable", was_answerable);
  const auto answer = answerable ? sent.value("expect", old_answer) : json::array();
  if (text.empty()) throw UsageError("The question is empty.");
  if (answerable && (answer != old_answer || !was_answerable)) check_answer(answer);
  auto changes = json::object();
  if (text != text_from(question.at("question"))) changes["question"] = text;
  if (answerable != was_answerable) changes["answerable"] = answerable;
  if (answer != old_answer) changes["expect"] = answer;
  if (changes.empty())
    throw UsageError("Nothing is changed; edit the question or the answer, or accept it.");
  return changes;
}

}  // namespace

const Decision* Decisions::winner() const {
  for (const auto& one : latest) {
    const auto votes =
        std::ranges::count_if(latest, [&](const auto& other) { return agree(one, other); });
    if (2 * votes > std::ssize(latest))
      return latest.size() == 1 && one.value("flagged", false) ? nullptr : &one;
  }
  return nullptr;
}

std::string Decisions::state() const {
  if (latest.empty()) return "open";
  if (const auto* decided = winner()) return text_from(decided->at("verdict")) + "ed";
  return latest.size() == 1 ? "flagged" : "disputed";
}

const Decision* Decisions::by(const std::string& reviewer) const {
  const auto found = std::ranges::find(
      latest, reviewer, [](const Decision& one) { return text_from(one.at("reviewer")); });
  return found == latest.end() ? nullptr : &*found;
}

std::map<std::string, Decisions> read_decisions(const std::filesystem::path& file) {
  std::map<std::string, Decisions> all;
  if (!std::filesystem::exists(file)) return all;
  const auto take = [&](const json& line, std::size_t /*number*/) {
    if (line.at("version") > format_version)
      throw Error("a later release wrote it; upgrade rowsight");
    if (!line.contains("verdict") || !line.contains("changes")) throw Error("it holds no verdict");
    auto& decisions = all[line.at("id")];
    if (const auto* earlier = decisions.by(line.at("reviewer"))) {
      decisions.latest[earlier - decisions.latest.data()] = line;
    } else {
      decisions.first.push_back(line);
      decisions.latest.push_back(line);
    }
  };
  read_json_lines(file, take, LastLine::may_be_torn);
  return all;
}

void add_decision(const std::filesystem::path& file, const json& sent, const json& question) {
  const auto reviewer = text_in(sent, "reviewer");
  const auto verdict = text_in(sent, "verdict");
  if (reviewer.empty()) throw UsageError("The reviewer's name is missing.");
  if (verdict != "accept" && verdict != "correct" && verdict != "discard")
    throw UsageError("The verdict is accept, correct or discard.");
  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  const Decision decision = {
      {"version", format_version},
      {"id", text_from(question.at("id"))},
      {"reviewer", reviewer},
      {"time", fmt::format("{:%FT%TZ}", now)},
      {"verdict", verdict},
      {"changes", verdict == "correct" ? changes_in(sent, question) : json::object()},
      {"ratings", checked_ratings(sent.value("ratings", json::object()))},
      {"flagged", sent.value("flagged", false)},
      {"note", text_in(sent, "note")}};
  Journal journal(file);
  journal.hold(true);
  journal.drop_torn_line();
  journal.append(decision.dump());
}

}  // namespace rowsight::authoring
