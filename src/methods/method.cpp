#include "methods/method.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "methods/auto.h"
#include "methods/papers/papers.h"
#include "methods/text_to_sql.h"
#include "util/text.h"

namespace rowsight {
namespace {

using papers::Setting;

/// The methods that work on the loaded tables themselves, and take no settings.
const std::map<std::string, Method>& own_methods() {
  static const std::map<std::string, Method> known = {
      {"auto", auto_method},
      {"text-to-sql", text_to_sql},
  };
  return known;
}

struct PaperMethod {
  Answer (*answer)(papers::Job&);
  std::vector<Setting> settings;
};

const std::map<std::string, PaperMethod>& paper_methods() {
  static const auto known = [] {
    const Setting tokens{"tokens", {}, 1, 1'000'000};
    const Setting shots{"shots", {}, 0, 100};
    const Setting examples{"shots", {}, 0, 3};
    const Setting samples{"samples", {}, 1, 100};
    const Setting temperature{"temperature", {}, 0, 2, false};
    const Setting table{"table", {"flat", "hierarchical"}};
    const Setting verbalise{"verbalise", {"off", "on"}};
    const Setting without{"without",
                          {"nothing", "coarse", "fine", "chart", "knowledge", "summary",
                           "add_column", "select_row", "select_column", "group_by", "sort_by"}};
    const auto one_of = [](const char* name, const char* choices) {
      return Setting{name, split(choices, " ")};
    };
    return std::map<std::string, PaperMethod>{
        {"rot",
         {papers::rot,
          {one_of("unit", "row column cell"), one_of("iteration", "on off"),
           one_of("traversal", "on off"), table, examples, tokens}}},
        {"cfms",
         {papers::cfms,
          {without,
           one_of("look", "picture data"),
           one_of("statistics", "model sql"),
           {"steps", {}, 1, 10},
           shots,
           tokens}}},
        {"zero-shot",
         {papers::zero_shot, {one_of("format", "pipe markdown"), temperature, tokens}}},
        {"few-shot", {papers::few_shot, {temperature, shots, tokens}}},
        {"cot",
         {papers::cot,
          {one_of("length", "short long"), one_of("format", "markdown pipe"), table, temperature,
           examples, tokens}}},
        {"pot", {papers::pot, {verbalise, shots, tokens}}},
        {"binder", {papers::binder, {verbalise, samples, shots, tokens}}},
        {"dater", {papers::dater, {samples, shots, tokens}}},
        {"chain-of-table", {papers::chain_of_table, {samples, shots, tokens}}},
        {"tabsqlify", {papers::tabsqlify, {shots, tokens}}},
        {"normtab",
         {papers::normtab, {one_of("mode", "targeted basic"), verbalise, shots, tokens}}},
        {"protrix", {papers::protrix, {shots, tokens}}},
        {"tablemaster", {papers::tablemaster, {tokens}}},
        {"blendsql",
         {papers::blendsql,
          {one_of("hints", "on off"),
           one_of("fallback", "off on"),
           {"batch", {}, 1, 100},
           verbalise,
           shots,
           tokens}}},
    };
  }();
  return known;
}

std::string cell_text(const Value& cell) {
  if (const auto* truth = std::get_if<bool>(&cell)) return *truth ? "Yes" : "No";
  // Twelve digits hide the noise that sums of binary fractions leave.
  if (const auto* real = std::get_if<double>(&cell); real != nullptr && *real != std::round(*real))
    return fmt::format("{:.12g}", *real);
  return is_null(cell) ? "blank" : to_text(cell);
}

}  // namespace

std::vector<std::string> method_names() {
  std::vector<std::string> names;
  for (const auto& [name, method] : own_methods()) names.push_back(name);
  for (const auto& [name, method] : paper_methods()) names.push_back(name);
  return names;
}

Method find_method(std::string_view name) {
  const auto colon = std::min(name.find(':'), name.size());
  const std::string plain(name.substr(0, colon));
  const auto given = name.substr(std::min(colon + 1, name.size()));
  if (const auto own = own_methods().find(plain); own != own_methods().end()) {
    if (given.empty()) return own->second;
    throw UsageError(
        fmt::format("The method {} takes no settings; leave out ':{}'.", plain, given));
  }
  const auto found = paper_methods().find(plain);
  if (found == paper_methods().end())
    throw UsageError(
        fmt::format("There is no method '{}'; choose from {}.", plain, join(method_names(), ", ")));
  const papers::Settings settings(plain, found->second.settings, given);
  if (settings.choice("iteration") == "off" && settings.choice("traversal") == "off")
    throw UsageError("With neither iteration nor traversal, rot is plain reasoning; use cot.");
  return [answer = found->second.answer, settings](MethodContext& context,
                                                   const std::string& question) {
    return papers::Job(context, settings, question).complete(answer);
  };
}

std::string answer_text(const Rows& result) {
  constexpr std::size_t most_listed = 12;
  if (result.rows.empty()) return "No rows";
  if (result.rows.size() > most_listed) return fmt::format("{} rows", result.rows.size());
  const bool pairs = result.rows.size() > 1 && result.columns.size() == 2;
  std::vector<std::string> items;
  items.reserve(result.rows.size());
  for (const auto& row : result.rows)
    items.push_back(cell_text(row.at(0)) + (pairs ? ": " + cell_text(row[1]) : ""));
  return join(items, ", ");
}

double mean_certainty(const std::vector<double>& certainties) {
  if (certainties.empty()) return 1;
  return std::reduce(certainties.begin(), certainties.end()) /
         static_cast<double>(certainties.size());
}

Answer answer_from(const std::string& sql, QueryResult outcome) {
  return {.status = outcome.failed_readings > 0 ? Status::unsure : Status::answered,
          .text = answer_text(outcome.result),
          .result = std::move(outcome.result),
          .sql = sql,
          .evidence = std::move(outcome.evidence),
          .notices = std::move(outcome.notices),
          .usage = {.rows_read = outcome.rows_read}};
}

}  // namespace rowsight
