#include "rowsight/json.h"

#include <cmath>

#include "engine/json_text.h"

namespace rowsight {
namespace {

using namespace json_text;

std::string alternative_json(const Alternative& other) {
  return object({{"reading", json(other.reading)},
                 {"sql", json(other.sql)},
                 {"columns", names_of(other.result)},
                 {"rows", cells_of(other.result)},
                 {"confidence", rounded(other.confidence)}});
}

std::string evidence_json(const Evidence& evidence) {
  Fields fields = {{"table", json(evidence.table)},
                   {"row", json(evidence.row)},
                   {"source_row", json(evidence.source_row)},
                   {"column", json(evidence.column)},
                   {"quote", json(evidence.quote)}};
  if (!evidence.source_file.empty()) fields.emplace_back("source_file", json(evidence.source_file));
  return object(fields);
}

std::string usage_json(const Usage& usage) {
  return object({{"model", json(usage.model)},
                 {"calls", json(usage.calls)},
                 {"rows_read", json(usage.rows_read)},
                 {"prompt_tokens", json(usage.prompt_tokens)},
                 {"generated_tokens", json(usage.generated_tokens)},
                 {"seconds", rounded(usage.seconds)}});
}

std::string step_json(const TraceStep& step) {
  return object({{"kind", json(step.kind)},
                 {"input", json(step.input)},
                 {"output", json(step.output)},
                 {"prompt_tokens", json(step.prompt_tokens)},
                 {"generated_tokens", json(step.generated_tokens)},
                 {"seconds", rounded(step.seconds)}});
}

std::string column_json(const ColumnDescription& about) {
  const auto count_json = [](const ValueCount& common) {
    return object({{"value", json(common.value)}, {"count", json(common.count)}});
  };
  return object({{"name", json(about.column.name)},
                 {"type", json(about.column.type)},
                 {"role", json(std::string(role_name(about.role)))},
                 {"missing", json(about.missing)},
                 {"distinct", json(about.distinct)},
                 {"min", json(about.min)},
                 {"max", json(about.max)},
                 {"mean", json(about.mean.value_or(NAN))},
                 {"mean_length", json(about.mean_length.value_or(NAN))},
                 {"commonest", array(about.commonest, count_json)}});
}

std::string table_json(const TableDescription& table) {
  return object({{"name", json(table.name)},
                 {"source", json(table.source)},
                 {"caption", json(table.caption)},
                 {"rows", json(table.rows)},
                 {"columns", array(table.columns, column_json)},
                 {"notices", array(table.notices, json)}});
}

}  // namespace

std::string_view status_name(Status status) {
  if (status == Status::answered) return "answered";
  return status == Status::unsure ? "unsure" : "unanswerable";
}

std::string to_json(const Answer& answer) {
  Fields fields = {{"status", json(std::string(status_name(answer.status)))},
                   {"text", json(answer.text)},
                   {"columns", names_of(answer.result)},
                   {"rows", cells_of(answer.result)},
                   {"reading", json(answer.reading)},
                   {"sql", json(answer.sql)},
                   {"confidence", rounded(answer.confidence)},
                   {"alternatives", array(answer.alternatives, alternative_json)},
                   {"evidence", array(answer.evidence, evidence_json)},
                   {"notices", array(answer.notices, json)},
                   {"usage", usage_json(answer.usage)}};
  if (!answer.trace.empty()) fields.emplace_back("trace", array(answer.trace, step_json));
  return object(fields);
}

std::string to_json(std::span<const TableDescription> tables) {
  return object({{"tables", array(tables, table_json)}});
}

std::string to_json(const CacheInfo& cache) {
  return object({{"folder", json(cache.folder.string())},
                 {"files", json(cache.files)},
                 {"bytes", json(cache.bytes)}});
}

std::string error_json(std::string_view message) {
  return object({{"error", object({{"message", json(std::string(message))}})}});
}

}  // namespace rowsight
