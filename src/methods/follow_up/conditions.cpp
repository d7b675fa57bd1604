#include "methods/follow_up/conditions.h"

#include <fmt/format.h>

#include <algorithm>

#include "methods/follow_up/sql_parts.h"
#include "planner/plan.h"
#include "util/text.h"

namespace rowsight::follow_up {
namespace {

enum DatePart : std::uint8_t { year = 1, month = 2, day = 4, weekday = 8, hour = 16, whole = 31 };

bool has(const std::string& text, std::string_view part) { return text.find(part) != text.npos; }

/// The parts of a date that the SQL looks at; `whole` if it is about anything else.
unsigned date_parts(const std::string& sql, const Profile& profile) {
  const auto columns = columns_in(sql, profile);
  const bool dated = std::ranges::any_of(profile.fields, [&](const Field& field) {
    return field.kind == Kind::date && columns.contains(ascii_lower(field.column->column.name));
  });
  if (!dated || as_column(sql, profile) != nullptr) return whole;
  unsigned parts = 0;
  if (has(sql, "year(") || has(sql, "'%Y")) parts |= year;
  if (has(sql, "month(") || has(sql, "monthname(") || has(sql, "quarter(") || has(sql, "%m"))
    parts |= month;
  if (has(sql, "%d")) parts |= day;
  if (has(sql, "isodow(") || has(sql, "dayname(")) parts |= weekday;
  if (has(sql, "hour(") || has(sql, "::TIME ")) parts |= hour;
  return parts != 0 ? parts : year | month | day;
}

/// What a test is about: of `city IN (SELECT …)`, only the city.
std::string subject_of(const std::string& test) {
  return test.substr(0, test.find(" IN (SELECT "));
}

struct Comparison {
  std::string subject;
  std::string sign;
  std::string value;
};

/// Nothing unless the test compares something with one constant.
std::optional<Comparison> comparison_of(const std::string& test) {
  for (const auto* sign : {"=", "<>", ">", ">=", "<", "<="})
    if (const auto sides = cut(test, sign); sides.size() == 2 && !sides[1].empty()) {
      const bool is_string = sides[1].starts_with('\'') && sql_tokens(sides[1]).size() == 1;
      if (is_string || sides[1].find_first_not_of("0123456789.-+e") == std::string::npos)
        return Comparison{sides[0], sign, sides[1]};
    }
  return std::nullopt;
}

bool is_denial(const std::string& test) {
  return test.starts_with("NOT ") || test.ends_with(" IS NOT TRUE") || cut(test, "<>").size() == 2;
}

/// -1 for an upper bound, 1 for a lower one, otherwise 0.
int bound_of(const std::string& test) {
  const auto parts = comparison_of(test);
  return !parts || parts->sign == "<>" || parts->sign == "=" ? 0 : parts->sign[0] == '>' ? 1 : -1;
}

/// Puts `to` in place of `from` in everything but the tests.
void replace_in_items(Outline& outline, const std::string& from, const std::string& to) {
  for (auto& item : outline.items) item.sql = replace_all(item.sql, from, to);
  outline.having = replace_all(outline.having, from, to);
  if (outline.ranking) outline.ranking->by = replace_all(outline.ranking->by, from, to);
}

/// Gives `after` the words of `before`, with one value in place of another.
void reword(Glossary& glossary, const std::string& before, const std::string& after,
            const std::string& from, const std::string& to) {
  if (const auto known = glossary.find(before); known != glossary.end() && has(known->second, from))
    glossary.try_emplace(after, replace_all(known->second, from, to));
}

/// Swaps a value wherever it stands: in a test of either side, a subquery, a share or a difference.
bool swap_value(Draft& draft, const std::string& test, const std::set<std::string>& replaced) {
  const auto values = strings_in(test);
  const auto columns = columns_in(test, draft.profile);
  if (values.size() != 1 || is_denial(test) || has_token(test, " case select mentions "))
    return false;
  auto parts = draft.outline.tests;
  for (const auto& item : draft.outline.items) parts.push_back(item.sql);
  std::vector<std::string> old;
  for (const auto& part : parts) {
    const auto strings = strings_in(part);
    const auto used = columns_in(part, draft.profile);
    // A list of values goes whole.
    if (used.size() == 1 && strings.size() > 1 && replaced.empty() && filters_in(part).empty())
      continue;
    for (const auto& field : draft.profile.fields) {
      const auto name = ascii_lower(field.column->column.name);
      if (!field.plain() || field.kind != Kind::text || !columns.contains(name) ||
          !used.contains(name))
        continue;
      for (const auto& value : draft.profile.values.of(field))
        if (strings.contains(value.text) && std::ranges::count(old, value.text) == 0 &&
            (replaced.empty() || replaced.contains(value.text)))
          old.push_back(value.text);
    }
  }
  if (old.empty() || std::ranges::count(old, *values.begin()) > 0) return false;
  const auto going = old[old.size() - 1 - draft.choices.pick(old.size())];
  const auto from = sql_string(going);
  const auto to = sql_string(*values.begin());
  // After "outside Oslo", "what about Lisbon?" most likely asks about Lisbon itself.
  const auto denies = [&](const std::string& part) { return is_denial(part) && has(part, from); };
  if (replaced.empty() && std::ranges::any_of(draft.outline.tests, denies) &&
      !draft.choices.other())
    return false;
  const auto glossary = draft.glossary;
  for (const auto& [sql, words] : glossary)
    if (has(sql, from))
      reword(draft.glossary, sql, replace_all(sql, from, to), going, *values.begin());
  for (auto& part : draft.outline.tests) {
    const auto used = columns_in(part, draft.profile);
    if (std::ranges::find_first_of(used, columns) != used.end()) part = replace_all(part, from, to);
  }
  replace_in_items(draft.outline, from, to);
  return true;
}

/// After the share from Oslo, "what about kettles?" may ask for their share, or for Oslo's of them.
bool swap_other_focus(Draft& draft, const std::string& test) {
  const auto* figure = draft.outline.figure();
  const auto filters = filters_in(figure != nullptr ? figure->sql : "");
  const auto replaces = [&](const auto& old) { return same_subject(old, test, draft.profile); };
  if (!draft.bare || filters.size() != 1 || std::ranges::any_of(draft.outline.tests, replaces) ||
      date_parts(test, draft.profile) != whole || draft.choices.other())
    return false;
  draft.reach(test);
  replace_in_items(draft.outline, filters[0], test);
  return true;
}

/// Swaps the test that a share or a difference is about.
bool swap_focus(Draft& draft, const std::string& test) {
  std::vector<std::string> old;
  for (const auto& item : draft.outline.items)
    for (const auto& filter : filters_in(item.sql))
      for (const auto& part : tests_in(filter))
        if (same_subject(part, test, draft.profile) && std::ranges::count(old, part) == 0)
          old.push_back(part);
  if (old.empty()) return swap_other_focus(draft, test);
  if (std::ranges::count(old, test) > 0) throw Unresolved("The last answer already covers that");
  replace_in_items(draft.outline, old[draft.choices.pick(old.size())], test);
  return true;
}

/// What a new year or month leaves standing of an older date: June stays when 2011 becomes 2012.
/// Returns whether `old` has taken the new test in.
bool merge_dates(Draft& draft, std::string& old, const std::string& test) {
  const auto before = comparison_of(old);
  const auto now = comparison_of(test);
  const auto old_parts = date_parts(old, draft.profile);
  const auto new_parts = date_parts(test, draft.profile);
  if (!before || before->sign != "=" || !before->value.starts_with('\'') || old_parts == whole ||
      (old_parts & year) == 0)
    return false;
  const auto old_year = before->value.substr(1, 4);
  if (new_parts == year && now && now->sign == "=") {
    const auto moved =
        fmt::format("{} = '{}{}", before->subject, now->value, before->value.substr(5));
    reword(draft.glossary, old, moved, old_year, now->value);
    old = moved;
    return true;
  }
  if ((new_parts & year) != 0) return false;
  const auto call = as_call(before->subject);
  const auto date = call && call->name == "strftime" ? cut(call->argument, ",").at(0)
                                                     : replace_all(before->subject, "::DATE", "");
  old = fmt::format("year({}) = {}", date, old_year);
  draft.glossary.try_emplace(old, words_for(date, draft.glossary) + " falls in " + old_year);
  return false;
}

/// Whether an earlier test of the same subject holds beside the new one.
bool stays(Draft& draft, const std::string& old, const std::string& test, Manner manner) {
  if (manner == Manner::within) return true;
  if (old.ends_with(" IS NOT NULL")) return !test.ends_with(" IS NULL");
  if (is_denial(test) && !is_equality(old) && !reads_text(old))
    return !is_denial(old) || manner != Manner::swap || draft.choices.other();
  if (manner == Manner::narrow)
    return reads_text(test) || (bound_of(test) != 0 && bound_of(test) != bound_of(old));
  return bound_of(old) * bound_of(test) < 0 && draft.choices.other();
}

void widen(Draft& draft, const std::string& test) {
  auto& tests = draft.outline.tests;
  const auto old = std::ranges::find_if(
      tests, [&](const auto& other) { return same_subject(other, test, draft.profile); });
  if (old == tests.end()) throw Unresolved("The last answer did not leave those rows out");
  if (is_denial(*old) && strings_in(*old) == strings_in(test) && !strings_in(test).empty()) {
    tests.erase(old);
    return;
  }
  const auto either = fmt::format("({} OR {})", *old, test);
  draft.glossary.try_emplace(either, fmt::format("either {} or {}", words_for(*old, draft.glossary),
                                                 words_for(test, draft.glossary)));
  *old = either;
}

}  // namespace

void Draft::reach(const std::string& sql) {
  const auto joined = [&](std::size_t table) {
    const auto name = ascii_lower(profile.tables[table].name);
    return table == outline.table ||
           std::ranges::any_of(sql_tokens(outline.from),
                               [&](const auto& token) { return ascii_lower(token.text) == name; });
  };
  const auto columns = columns_in(sql, profile);
  for (const auto& field : profile.fields) {
    if (!field.plain() || joined(field.table) || !has(sql, field.sql) ||
        !columns.contains(ascii_lower(field.column->column.name)))
      continue;
    const auto joins = joins_for({.table = outline.table, .target = &field}, profile);
    if (!joins)
      throw Unresolved(fmt::format("No key leads from {} to {}", profile.tables[outline.table].name,
                                   field.label));
    for (const auto* join : *joins) {
      if (joined(join->key->table)) continue;
      const auto* from = join->rival != nullptr && choices.other() ? join->rival : join->from;
      outline.from +=
          fmt::format(" LEFT JOIN {} ON {} = {}", sql_name(profile.tables[join->key->table].name),
                      from->sql, join->key->sql);
    }
  }
}

void Draft::require(const std::string& test) {
  if (std::ranges::count(outline.tests, test) > 0) return;
  reach(test);
  outline.tests.push_back(test);
}

bool same_subject(const std::string& a, const std::string& b, const Profile& profile) {
  return columns_in(subject_of(a), profile) == columns_in(subject_of(b), profile) &&
         (date_parts(subject_of(a), profile) & date_parts(subject_of(b), profile)) != 0;
}

bool is_equality(const std::string& test) {
  const auto parts = comparison_of(test);
  return parts && parts->sign == "=";
}

void put_test(Draft& draft, const std::string& test, Manner manner,
              const std::set<std::string>& replaced) {
  if ((manner == Manner::widen && !is_denial(test)) || manner == Manner::compare)
    return widen(draft, test);
  if (manner == Manner::swap && (swap_value(draft, test, replaced) || swap_focus(draft, test)))
    return;
  // After "how many smoke?", "what about those who drink?" may ask about either habit or both.
  const auto is_flag = [&](const std::string& sql) {
    return std::ranges::count(draft.profile.fields, sql, &Field::yes_sql) > 0;
  };
  if (auto& tests = draft.outline.tests; manner == Manner::swap && is_flag(test) &&
                                         !tests.empty() && is_flag(tests.back()) &&
                                         !draft.choices.other())
    tests.pop_back();
  std::vector<std::string> kept;
  bool merged = false;
  for (auto old : draft.outline.tests) {
    if (manner != Manner::within && same_subject(old, test, draft.profile) &&
        merge_dates(draft, old, test))
      merged = true;
    else if (same_subject(old, test, draft.profile) && !stays(draft, old, test, manner))
      continue;
    kept.push_back(old);
  }
  draft.outline.tests = kept;
  if (!merged) draft.require(test);
}

void put_number(Draft& draft, const std::string& number, const std::string& sign, Manner manner) {
  auto& outline = draft.outline;
  std::vector<Comparison> old;
  const auto consider = [&](const std::string& test) {
    auto parts = comparison_of(test);
    if (const auto range = cut(test, "between"); range.size() == 2 && !sign.empty())
      parts = Comparison{range[0]};
    if (parts && !parts->value.starts_with('\'') && date_parts(test, draft.profile) == whole &&
        std::ranges::count(old, parts->subject, &Comparison::subject) == 0)
      old.insert(old.begin(), *parts);
  };
  std::ranges::for_each(outline.tests, consider);
  for (const auto& item : outline.items) std::ranges::for_each(filters_in(item.sql), consider);
  consider(outline.having);
  if (old.empty() && !sign.empty()) {
    if (outline.grouped() && outline.figure() != nullptr) old.push_back({outline.figure()->sql});
    if (!outline.measure().empty()) old.push_back({outline.measure()});
  }
  if (old.empty()) throw Unresolved(fmt::format("It is not clear what {} refers to", number));
  const auto chosen = old[draft.choices.pick(old.size())];
  const auto test =
      fmt::format("{} {} {}", chosen.subject, sign.empty() ? chosen.sign : sign, number);
  const auto bound = comparison_of(outline.having);
  const bool of_groups = (bound && bound->subject == chosen.subject) ||
                         (outline.figure() != nullptr && chosen.subject == outline.figure()->sql);
  if (of_groups)
    outline.having = test;
  else
    put_test(draft, test, manner);
}

bool drop_tests(Draft& draft, const std::string& subject) {
  const auto columns = columns_in(subject, draft.profile);
  return std::erase_if(draft.outline.tests, [&](const std::string& test) {
           return std::ranges::includes(columns_in(subject_of(test), draft.profile), columns) &&
                  (date_parts(subject_of(test), draft.profile) &
                   date_parts(subject, draft.profile)) != 0;
         }) > 0;
}

}  // namespace rowsight::follow_up
