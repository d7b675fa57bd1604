#include "mcp/tools.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "mcp/bounded.h"
#include "util/text.h"

namespace rowsight::mcp {
namespace {

using Json = nlohmann::json;

constexpr auto tools_text = R"json([
  {"name": "describe", "title": "Describe the tables",
   "description": "Lists the loaded tables with each column's name, type, role, range and commonest values. Call it before writing SQL.",
   "inputSchema": {"properties": {
     "offset": {"type": "integer", "minimum": 0, "default": 0, "description": "Columns to skip, when a notice says that there are more."}}}},
  {"name": "ask", "title": "Ask about the tables",
   "description": "Answers one stand-alone question in English about the tables, free-text columns included, with the SQL and the rows behind the answer. Check status: 'unsure' makes rows a best guess, with other readings in alternatives, and 'unanswerable' means that the tables do not say. Reading free text takes up to seconds a row.",
   "inputSchema": {"required": ["question"], "properties": {
     "question": {"type": "string", "description": "For example: How many orders from Oslo arrived damaged?"}}}},
  {"name": "sql", "title": "Query the tables",
   "description": "Runs one read-only SELECT in DuckDB's dialect. The first table is also t. A language model reads text through ai_filter(text, question) BOOLEAN, ai_extract(text, question) VARCHAR, ai_number(text, question) DOUBLE, ai_classify(text, [labels]) VARCHAR, ai_score(text, question) DOUBLE, and the aggregate ai_summarize(text, instruction). Only the rows that ordinary conditions leave are read.",
   "inputSchema": {"required": ["query"], "properties": {
     "query": {"type": "string", "description": "For example: SELECT count(*) FROM t WHERE ai_filter(body, 'Is the customer angry?')"}}}}
])json";

constexpr auto result_arguments = R"json({
  "limit": {"type": "integer", "minimum": 0, "maximum": 1000, "default": 100, "description": "The most rows to return."},
  "offset": {"type": "integer", "minimum": 0, "default": 0, "description": "Rows of the result to skip."},
  "max_rows": {"type": "integer", "minimum": 0, "description": "Have the model read at most this many rows, then give bounds. The same call again goes on from there."},
  "timeout": {"type": "number", "minimum": 0, "description": "Stop reading after this many seconds, and give bounds."}
})json";

const Json* find_tool(const std::string& name) {
  for (const auto& tool : Tools::definitions())
    if (tool["name"] == name) return &tool;
  return nullptr;
}

void check_argument(const std::string& name, const Json& value, const Json& schema) {
  if (schema["type"] == "string") {
    if (!value.is_string())
      throw UsageError(fmt::format("The argument {} must be a string.", name));
    return;
  }
  const bool whole = schema["type"] == "integer";
  const auto most = schema.value("maximum", 1e15);
  const auto number = value.is_number() ? value.get<double>() : -1;
  if (number < 0 || number > most || (whole && number != std::floor(number)))
    throw UsageError(fmt::format("The argument {} must be a {}number from 0 to {}.", name,
                                 whole ? "whole " : "", most));
}

/// The arguments with their defaults, once they are found to fit the schema.
Json checked(const Json& given, const Json& schema) {
  const auto& properties = schema["properties"];
  std::vector<std::string> names;
  auto arguments = Json::object();
  for (const auto& [name, property] : properties.items()) {
    names.push_back(name);
    if (property.contains("default")) arguments[name] = property["default"];
  }
  for (const auto& [name, value] : given.items()) {
    if (!properties.contains(name))
      throw UsageError(
          fmt::format("Unknown argument '{}'{}", abbreviate(name, 60), did_you_mean(name, names)));
    if (value.is_null()) continue;
    check_argument(name, value, properties[name]);
    arguments[name] = value;
  }
  for (const std::string name : schema.value("required", Json::array()))
    if (!arguments.contains(name))
      throw UsageError(fmt::format("The argument {} is missing.", name));
  return arguments;
}

template <typename Number>
void tighten(std::optional<Number>& limit, const Json& arguments, const char* name) {
  if (!arguments.contains(name)) return;
  const auto wanted = arguments[name].get<Number>();
  limit = std::min(limit.value_or(wanted), wanted);
}

}  // namespace

const Json& Tools::definitions() {
  static const auto tools = [] {
    auto all = Json::parse(tools_text);
    for (auto& tool : all) {
      auto& schema = tool["inputSchema"];
      schema["type"] = "object";
      schema["additionalProperties"] = false;
      if (tool["name"] != "describe") schema["properties"].update(Json::parse(result_arguments));
      tool["annotations"] = {{"readOnlyHint", true}, {"openWorldHint", false}};
    }
    return all;
  }();
  return tools;
}

bool Tools::has(const std::string& name) { return find_tool(name) != nullptr; }

std::string Tools::call(const std::string& name, const Json& arguments, Control& control) {
  const auto given = checked(arguments, (*find_tool(name))["inputSchema"]);
  const auto offset = given["offset"].get<std::size_t>();
  if (name == "describe") return bounded_json(engine_.describe(tables_), offset);
  auto options = options_;
  tighten(options.limits.rows, given, "max_rows");
  tighten(options.limits.seconds, given, "timeout");
  return bounded_json(name == "ask" ? engine_.ask(tables_, given["question"], options, control)
                                    : engine_.sql(tables_, given["query"], options, control),
                      offset, given["limit"]);
}

}  // namespace rowsight::mcp
