// Users keep their logs, so a field here may be added to but never renamed or given a new meaning.
#include "eval/run_log_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "eval/json.h"

namespace rowsight {

// nlohmann's conversions are found by argument, so they stand outside the unnamed namespace.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Column, name, type)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Evidence, table, row, source_row, column, quote)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Usage, model, calls, rows_read, prompt_tokens,
                                                generated_tokens, seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TraceStep, kind, input, output, prompt_tokens,
                                                generated_tokens, seconds)

namespace {

using nlohmann::json;

constexpr int newest_version = 1;
constexpr std::array<std::string_view, 3> status_names = {"answered", "unsure", "unanswerable"};

std::string one_line(const json& record) {
  return record.dump(-1, ' ', false, json::error_handler_t::replace);
}

json cell_json(const Value& cell) {
  if (is_null(cell)) return nullptr;
  if (const auto* truth = std::get_if<bool>(&cell)) return *truth;
  if (const auto* whole = std::get_if<std::int64_t>(&cell)) return *whole;
  if (const auto* real = std::get_if<double>(&cell); real != nullptr && std::isfinite(*real))
    return *real;
  // A decimal goes as text, which keeps every digit and scores the same.
  return scored_text(cell);
}

json rows_json(const std::vector<std::vector<Value>>& rows) {
  auto list = json::array();
  for (const auto& row : rows) {
    auto& cells = list.emplace_back(json::array());
    for (const auto& cell : row) cells.push_back(cell_json(cell));
  }
  return list;
}

json gold_json(const Gold& gold) {
  return {{"scorer", gold.scorer},
          {"answerable", gold.answerable},
          {"rows", rows_json(gold.rows)},
          {"ordered", gold.ordered},
          {"canonical", gold.canonical}};
}

Gold gold_from(const json& gold) {
  return {.scorer = gold.at("scorer"),
          .answerable = gold.at("answerable"),
          .rows = rows_from(gold.at("rows")),
          .ordered = gold.at("ordered"),
          .canonical = gold.at("canonical")};
}

json answer_json(const Answer& answer) {
  auto alternatives = json::array();
  for (const auto& other : answer.alternatives)
    alternatives.push_back({{"reading", other.reading},
                            {"sql", other.sql},
                            {"columns", other.result.columns},
                            {"rows", rows_json(other.result.rows)},
                            {"confidence", other.confidence}});
  return {{"status", status_names.at(static_cast<std::size_t>(answer.status))},
          {"text", answer.text},
          {"columns", answer.result.columns},
          {"rows", rows_json(answer.result.rows)},
          {"reading", answer.reading},
          {"sql", answer.sql},
          {"confidence", answer.confidence},
          {"alternatives", alternatives},
          {"evidence", answer.evidence},
          {"notices", answer.notices},
          {"usage", answer.usage},
          {"trace", answer.trace}};
}

Rows result_from(const json& holder) {
  return {.columns = holder.at("columns"), .rows = rows_from(holder.at("rows"))};
}

/// JSON has no NaN; it is written as null.
double confidence_from(const json& holder) {
  const auto& confidence = holder.at("confidence");
  return confidence.is_null() ? 0 : confidence.get<double>();
}

Answer answer_from_json(const json& stored) {
  const auto* status = std::ranges::find(status_names, stored.at("status").get<std::string>());
  if (status == status_names.end()) throw Error("its status is unknown");
  Answer answer{.status = static_cast<Status>(status - status_names.begin()),
                .text = stored.at("text"),
                .result = result_from(stored),
                .reading = stored.at("reading"),
                .sql = stored.at("sql"),
                .confidence = confidence_from(stored),
                .evidence = stored.at("evidence"),
                .notices = stored.at("notices"),
                .usage = stored.at("usage"),
                .trace = stored.at("trace")};
  for (const auto& other : stored.at("alternatives"))
    answer.alternatives.push_back({.reading = other.at("reading"),
                                   .sql = other.at("sql"),
                                   .result = result_from(other),
                                   .confidence = confidence_from(other)});
  return answer;
}

json naming(const Attempt& attempt, std::string_view type) {
  return {{"type", type},
          {"dataset", attempt.dataset},
          {"id", attempt.item.id},
          {"method", attempt.method}};
}

Attempt named_by(const json& record) {
  return {.dataset = record.at("dataset"),
          .method = record.at("method"),
          .item = {.id = record.at("id")}};
}

Attempt attempt_from(const json& record) {
  auto attempt = named_by(record);
  attempt.item.question = record.at("question");
  record.at("kind").get_to(attempt.item.kind);
  record.at("labels").get_to(attempt.item.labels);
  record.at("tables").get_to(attempt.item.tables);
  attempt.item.gold = gold_from(record.at("gold"));
  attempt.table_rows = record.at("table_rows");
  attempt.table_tokens = record.at("table_tokens");
  attempt.table_cells = record.value("table_cells", std::int64_t{0});
  attempt.answer = answer_from_json(record.at("answer"));
  attempt.error = record.at("error");
  return attempt;
}

RunHeader header_from(const json& record) {
  if (record.value("format", "") != "rowsight-run")
    throw Error("this is not a run log; name a file that `rowsight eval` wrote");
  if (record.at("version").get<int>() > newest_version)
    throw Error("a later release wrote this log; upgrade rowsight");
  return {.settings = record.at("settings"),
          .machine = record.at("machine"),
          .started = record.at("started"),
          .planned = record.at("planned")};
}

}  // namespace

std::string log_line(const RunHeader& header) {
  // Keys are written in alphabetical order, which puts "format" first.
  return one_line({{"format", "rowsight-run"},
                   {"version", newest_version},
                   {"settings", header.settings},
                   {"machine", header.machine},
                   {"started", header.started},
                   {"planned", header.planned}});
}

std::string log_line(const Attempt& attempt) {
  auto record = naming(attempt, "attempt");
  record.update({{"question", attempt.item.question},
                 {"kind", attempt.item.kind},
                 {"labels", attempt.item.labels},
                 {"tables", attempt.item.tables},
                 {"table_rows", attempt.table_rows},
                 {"table_tokens", attempt.table_tokens},
                 {"table_cells", attempt.table_cells},
                 {"gold", gold_json(attempt.item.gold)},
                 {"answer", answer_json(attempt.answer)},
                 {"error", attempt.error},
                 {"score", score(attempt)}});
  return one_line(record);
}

std::string log_line(const Attempt& attempt, const Judgement& judgement) {
  auto record = naming(attempt, "judgement");
  record.update({{"judge", judgement.judge},
                 {"grade", judgement.grade},
                 {"classes", judgement.classes},
                 {"trace", judgement.trace}});
  return one_line(record);
}

Attempt attempt_in(const std::string& line) { return attempt_from(json::parse(line)); }

RunLog read_run_log(const std::filesystem::path& path) {
  std::optional<RunLog> log;
  std::map<std::string, std::size_t> places;
  const auto take = [&](const json& record, std::size_t /*number*/) {
    if (!log || record.contains("format")) {
      if (log) throw Error("another run starts here; keep each log in a file of its own");
      log = RunLog{.header = header_from(record)};
    } else if (record.at("type") == "attempt") {
      auto attempt = attempt_from(record);
      if (places.emplace(attempt.key(), log->attempts.size()).second)
        log->attempts.push_back(std::move(attempt));
    } else if (record.at("type") == "judgement") {
      const auto place = places.find(named_by(record).key());
      if (place == places.end()) return;
      log->attempts[place->second].judgement =
          Judgement{.judge = record.at("judge"),
                    .grade = record.at("grade"),
                    .trace = record.at("trace"),
                    .classes = record.value("classes", Facts())};
    }
  };
  read_json_lines(path, take, LastLine::may_be_torn);
  if (!log)
    throw Error(
        fmt::format("'{}' holds no run; name a file that `rowsight eval` wrote.", path.string()));
  return std::move(*log);
}

}  // namespace rowsight
