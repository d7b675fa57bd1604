#include "server/replies.h"

#include <array>

#include "engine/json_text.h"
#include "rowsight/json.h"

namespace rowsight::server {
namespace {

using namespace json_text;

constexpr Window first_rows{.limit = 1000};

std::string types_of(const Rows& rows) {
  return array(rows.columns, [](const Column& column) { return json(column.type); });
}

std::string rows_json(const Rows& rows) {
  return object({{"columns", names_of(rows)}, {"types", types_of(rows)}, {"rows", cells_of(rows)}});
}

std::string asked_json(const RowQuestion& asked) {
  return object({{"function", json(asked.function)},
                 {"question", json(asked.question)},
                 {"labels", array(asked.labels, json)}});
}

std::string verdict_json(const Verdict& verdict) {
  const bool corrected = verdict.origin == Verdict::Origin::corrected;
  return extended(
      asked_json(verdict.asked),
      {{"text", json(verdict.text)},
       {"value", json(verdict.value)},
       {"certainty", rounded(verdict.certainty)},
       {"correction", corrected ? json(correction_id(verdict.asked, verdict.text)) : "null"}});
}

std::string place_json(const RowPlace& place) {
  return object({{"row", json(place.row)}, {"source_row", json(place.source_row)}});
}

std::string load_json(const LoadOptions& load) {
  const auto number = [](auto row) { return row ? json(*row) : "null"; };
  return object({{"sheet", json(load.sheet)},
                 {"encoding", json(load.encoding)},
                 {"delimiter", json(load.delimiter)},
                 {"header_row", number(load.header_row)},
                 {"header_depth", number(load.header_depth)},
                 {"last_row", number(load.last_row)},
                 {"totals", json(load.totals)},
                 {"decimal", json(load.decimal)},
                 {"dates", json(load.dates)},
                 {"text", array(load.text_columns, json)}});
}

}  // namespace

std::string contents_json(const WorkspaceContents& contents) {
  const auto file_json = [](const WorkspaceFile& file) {
    return object(
        {{"id", json(file.id)}, {"name", json(file.name)}, {"tables", array(file.tables, json)}});
  };
  return extended(to_json(contents.tables), {{"files", array(contents.files, file_json)},
                                             {"load", load_json(contents.load)}});
}

std::string page_json(const Page& page) {
  return extended(rows_json(page.rows),
                  {{"places", array(page.places, place_json)}, {"total", json(page.total)}});
}

std::string turn_json(const Turn& turn) {
  static constexpr std::array origins = {"asked", "written", "picked", "edited", "saved"};
  const auto& whole = turn.answer;
  Answer shown{whole.status,       whole.text,     page_of(whole.result, first_rows).rows,
               whole.reading,      whole.sql,      whole.confidence,
               whole.alternatives, whole.evidence, whole.notices,
               whole.usage,        whole.trace};
  for (auto& other : shown.alternatives) other.result = page_of(other.result, first_rows).rows;
  return extended(to_json(shown),
                  {{"id", json(turn.id)},
                   {"origin", json(std::string(origins.at(static_cast<std::size_t>(turn.origin))))},
                   {"question", json(turn.question)},
                   {"types", types_of(whole.result)},
                   {"total", json(static_cast<std::int64_t>(whole.result.rows.size()))},
                   {"chart", turn.chart.empty() ? "null" : json(turn.chart)}});
}

std::string evidence_json(const Turn& turn, const std::vector<std::vector<Verdict>>& verdicts) {
  std::size_t next = 0;
  const auto row_json = [&](const Rows& row) {
    return extended(rows_json(row), {{"verdicts", array(verdicts[next++], verdict_json)}});
  };
  return object({{"evidence", array(turn.evidence_rows, row_json)}});
}

std::string verdicts_json(const VerdictPage& page) {
  const auto placed_json = [](const PlacedVerdict& placed) {
    const auto place = extended(place_json(placed.place), {{"table", json(placed.table)}});
    return extended(verdict_json(placed.verdict),
                    {{"place", placed.table.empty() ? "null" : place}});
  };
  return object({{"verdicts", array(page.verdicts, placed_json)}, {"total", json(page.total)}});
}

std::string correction_json(const Correction& correction) {
  return extended(asked_json(correction.asked), {{"id", json(correction.id)},
                                                 {"excerpt", json(correction.excerpt)},
                                                 {"value", json(correction.value)}});
}

std::string corrections_json(const std::vector<Correction>& corrections) {
  return object({{"corrections", array(corrections, correction_json)}});
}

std::string saved_json(const SavedQuestion& saved) {
  const auto table_json = [](const SavedQuestion::Table& table) {
    return object({{"name", json(table.name)}, {"columns", array(table.columns, json)}});
  };
  return object({{"id", json(saved.id)},
                 {"question", json(saved.question)},
                 {"reading", json(saved.reading)},
                 {"sql", json(saved.sql)},
                 {"tables", array(saved.tables, table_json)}});
}

std::string saved_list_json(const std::vector<SavedQuestion>& all) {
  return object({{"saved", array(all, saved_json)}});
}

std::string progress_json(const Progress& progress) {
  return object(
      {{"task", json(progress.task)},
       {"done", json(progress.done)},
       {"total", json(progress.total)},
       {"seconds_left", progress.seconds_left < 0 ? "null" : rounded(progress.seconds_left)}});
}

std::string message_json(const std::string& message) {
  return object({{"message", json(message)}});
}

std::string glimpse_json(const std::string& text, const Value& value) {
  return object({{"text", json(text)}, {"value", json(value)}});
}

}  // namespace rowsight::server
