#include "authoring/templates.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "profile/words.h"
#include "reader/passages.h"
#include "table/database.h"
#include "util/text.h"

namespace rowsight::authoring {
namespace {

constexpr std::size_t most_answer_rows = 8;

/// The table has no column or value for a placeholder.
struct Unfit {};

/// What stands for a placeholder.
struct Filling {
  std::string sql;
  std::string words;
};

/// Two or three digits, as a person would set a limit.
Value round_limit(double number) {
  if (number == 0) return std::int64_t{0};
  const double step = std::pow(10, std::floor(std::log10(std::abs(number))) - 2);
  const double rounded = std::stod(fmt::format("{:.3g}", number));
  return step >= 1 || rounded == std::floor(rounded) ? Value(static_cast<std::int64_t>(rounded))
                                                     : Value(rounded);
}

bool is_place(const std::string& label) {
  const auto stems = content_of(label);
  return std::ranges::any_of(std::array{"city", "town", "stat", "country", "region", "location"},
                             [&](const char* stem) { return stems.contains(stem); });
}

/// Chooses one set of columns and values.
class Filler {
 public:
  Filler(const Sample& sample, const Noun& noun, Dice& dice)
      : sample_(sample), dice_(dice), anchor_(dice.below(sample.data.rows.size())) {
    filled_ = {{"row", {.words = noun.one}}, {"rows", {.words = noun.several}}};
  }

  /// Filled text is not searched again, so braces in names and values stay text.
  std::string expand(std::string_view text, std::string Filling::* form) {
    std::string result;
    for (auto open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
      const auto close = text.find('}');
      const std::string slot(text.substr(open + 1, close - open - 1));
      if (!filled_.contains(slot)) filled_[slot] = choose(slot);
      result.append(text.substr(0, open)).append(filled_[slot].*form);
      text.remove_prefix(close + 1);
    }
    return result.append(text);
  }

  /// `wording` is the template's.
  [[nodiscard]] std::vector<Term> terms(const std::string& wording) const {
    auto all = values_;
    for (const auto& [role, column] : columns_) {
      const bool once = split(wording, "{" + role + "}").size() == 2;
      all.push_back({.spellings = {sample_.label(column)},
                     .optional = once && evident_.contains(role) && pairs_.size() == 1});
    }
    if (filled_.contains("gone")) all.push_back({.spellings = {label_of(sample_.gone)}});
    return all;
  }

  [[nodiscard]] bool names_a_place() const {
    return std::ranges::any_of(columns_, [&](const auto& role) {
      return role.first.starts_with("group") && is_place(sample_.label(role.second));
    });
  }

 private:
  static Use use_of(const std::string& role) {
    static const std::map<char, Use> uses = {{'n', Use::name},
                                             {'g', Use::group},
                                             {'a', Use::amount},
                                             {'d', Use::date},
                                             {'t', Use::text}};
    return uses.at(role.front());
  }

  [[nodiscard]] bool decides(std::size_t column, std::size_t other) const {
    std::map<std::string, std::string> seen;
    for (std::size_t row = 0; row < sample_.data.rows.size(); ++row) {
      const auto value = sample_.cell(row, other);
      if (seen.emplace(sample_.cell(row, column), value).first->second != value) return false;
    }
    return true;
  }

  std::size_t column_for(const std::string& role) {
    if (columns_.contains(role)) return columns_[role];
    auto free = sample_.columns(use_of(role));
    for (const auto& taken : columns_) std::erase(free, taken.second);
    // A condition on a city's state would add nothing to one on the city.
    if (const auto first = columns_.find(role == "group" ? "group2" : "group");
        role[0] == 'g' && first != columns_.end())
      std::erase_if(free, [&](std::size_t column) {
        return decides(column, first->second) || decides(first->second, column);
      });
    if (free.empty()) throw Unfit();
    return columns_[role] = dice_.one_of(free);
  }

  /// The anchor row's value and another.
  const std::pair<Value, Value>& pair_in(std::size_t column, Use use) {
    if (pairs_.contains(column)) return pairs_[column];
    const auto at = [&](std::size_t row) {
      const auto& value = sample_.data.rows[row][column];
      return use == Use::amount ? round_limit(to_number(value).value_or(0)) : value;
    };
    std::vector<Value> others;
    for (std::size_t row = 0; row < sample_.data.rows.size(); ++row)
      if (at(row) != at(anchor_)) others.push_back(at(row));
    if (others.empty()) throw Unfit();
    std::pair pair(at(anchor_), dice_.one_of(others));
    const bool descends = use == Use::amount ? to_number(pair.first) > to_number(pair.second)
                                             : to_text(pair.first) > to_text(pair.second);
    if (descends && (use == Use::amount || use == Use::date)) std::swap(pair.first, pair.second);
    return pairs_[column] = pair;
  }

  Value absent_from(std::size_t column) {
    for (const auto& value : dice_.shuffled(sample_.others.at(column)))
      if (!sample_.mentions(to_text(value))) return value;
    throw Unfit();
  }

  /// A word of the anchor row that a few rows have, and that has no longer form in any other.
  Filling word_in(std::size_t column) {
    constexpr std::size_t shortest = 6;
    const auto text = sample_.cell(anchor_, column);
    for (const auto span : dice_.shuffled(word_spans(text))) {
      const std::string word(span);
      if (word.size() < shortest ||
          !std::ranges::all_of(word, [](char c) { return c >= 'a' && c <= 'z'; }) ||
          content_of(word).empty())
        continue;
      std::size_t whole = 0;
      std::size_t within = 0;
      for (std::size_t row = 0; row < sample_.data.rows.size(); ++row) {
        whole += find_words(sample_.cell(row, column), word) ? 1 : 0;
        within += ascii_lower(sample_.cell(row, column)).find(word) != std::string::npos ? 1 : 0;
      }
      if (whole < 2 || whole * 3 > sample_.data.rows.size() || within > whole) continue;
      values_.push_back({.spellings = {word}, .is_value = true});
      return {sql_string("(?i)\\b" + word + "\\b"), '"' + word + '"'};
    }
    throw Unfit();
  }

  [[nodiscard]] bool only_in(std::size_t column, const Value& value) const {
    for (const auto& row : sample_.data.rows)
      for (std::size_t other = 0; other < row.size(); ++other)
        if (other != column && row[other] == value) return false;
    return true;
  }

  Filling choose(const std::string& slot) {
    if (slot == "gone") {
      if (sample_.gone.empty()) throw Unfit();
      return {.words = label_of(sample_.gone)};
    }
    const auto parts = split(slot, ":");
    const auto& role = parts[0];
    const auto column = column_for(role);
    const auto use = use_of(role);
    if (parts.size() == 1) return {sql_name(sample_.name(column)), sample_.label(column)};
    if (use == Use::text) return word_in(column);
    const auto value = parts[1] == "absent" ? absent_from(column)
                       : parts[1] == "1"    ? pair_in(column, use).first
                                            : pair_in(column, use).second;
    const auto& type = sample_.data.columns[column].type;
    auto& term = values_.emplace_back(Term{.spellings = {spoken(value, type)}, .is_value = true});
    if (const auto day = split(term.spellings[0], " "); use == Use::date && day.size() == 3)
      term.spellings.push_back(fmt::format("{} {} {}", day[1], day[0], day[2]));
    const bool is_lone_date = use == Use::date && sample_.columns(Use::date).size() == 1;
    if (is_lone_date || (use == Use::group && parts[1] != "absent" && only_in(column, value)))
      evident_.insert(role);
    const bool is_text = std::holds_alternative<std::string>(value);
    return {
        (use == Use::date ? "DATE " : "") + (is_text ? sql_string(to_text(value)) : to_text(value)),
        term.spellings[0]};
  }

  const Sample& sample_;
  Dice& dice_;
  std::size_t anchor_;
  std::map<std::string, Filling> filled_;
  std::map<std::string, std::size_t> columns_;
  std::map<std::size_t, std::pair<Value, Value>> pairs_;
  std::vector<Term> values_;
  std::set<std::string> evident_;
};

std::string fault_in(const Rows& result) {
  if (result.rows.size() > most_answer_rows) return "too many rows";
  const auto is_empty = [](const Value& cell) {
    const auto number = to_number(cell).value_or(1);
    return is_null(cell) || number == 0 || !std::isfinite(number);
  };
  const auto has_empty = [&](const auto& row) { return std::ranges::any_of(row, is_empty); };
  return result.rows.empty() || std::ranges::any_of(result.rows, has_empty) ? "empty result" : "";
}

/// A tie is where breaking it one way or the other changes the result.
bool is_tied(const Template& pattern, const Sample& sample, Filler& filler) {
  if (pattern.sql.find(" LIMIT ") == std::string::npos) return false;
  const auto broken = [&](const std::string& order) {
    const auto sql = replace_all(pattern.sql, " LIMIT ", ", 1 " + order + " LIMIT ");
    return sample.table.rows(filler.expand(sql, &Filling::sql)).rows;
  };
  return broken("ASC") != broken("DESC");
}

std::string why_unanswerable(const std::string& family) {
  if (family == "absent column")
    return "The table has no such column, and its other cells do not give the figure.";
  return family == "absent entity" ? "No cell of the table has that value."
                                   : "The table contradicts what the question takes for granted.";
}

void run(const Template& pattern, const Sample& sample, Filler& filler, Draft& draft) {
  auto& question = draft.question;
  const auto sql = filler.expand(pattern.sql, &Filling::sql);
  auto answer = sample.table.ask(sql, pattern.answerable());
  if (!pattern.answerable()) {
    question.sort = Sort::unanswerable;
    question.explanation = why_unanswerable(pattern.family);
    if (!answer.result.rows.empty()) draft.fault = "answerable after all";
    return;
  }
  draft.fault = fault_in(answer.result);
  if (draft.fault.empty() && is_tied(pattern, sample, filler)) draft.fault = "tie";
  question.sql = sql;
  question.expect = std::move(answer.result.rows);
  question.explanation = "The answer is the result of the SQL, which asks: " + question.text;
  for (const auto& evidence : answer.evidence) question.evidence.push_back({.row = evidence.row});
}

}  // namespace

const std::vector<Template>& templates() {
  static const auto all = [] {
    std::vector<Template> read;
    for (const auto& line : resource_table("src/authoring/templates.tsv")) {
      const auto types = split(line.at(1), " ");
      read.push_back({line[0], {types.begin(), types.end()}, line.at(2), line.at(3)});
    }
    return read;
  }();
  return all;
}

std::optional<Draft> fill(const Template& pattern, const Sample& sample, const Noun& noun,
                          Dice& dice) {
  Filler filler(sample, noun, dice);
  Draft draft{{.table = sample.file, .family = pattern.family, .types = pattern.types}};
  try {
    draft.question.text = filler.expand(pattern.wording, &Filling::words);
    run(pattern, sample, filler, draft);
  } catch (const Unfit&) {
    return std::nullopt;
  } catch (const SqlError&) {
    draft.fault = "the query fails";  // As when a sum overflows.
  }
  draft.terms = filler.terms(pattern.wording);
  if (filler.names_a_place()) draft.question.types.insert("spatial");
  return draft;
}

}  // namespace rowsight::authoring
