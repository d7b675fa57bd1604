#include "methods/open/scope.h"

#include <fmt/format.h>

#include <algorithm>

#include "methods/open/phrasings.h"
#include "planner/advisor.h"
#include "planner/enumerate.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t plans_considered = 12;
constexpr double least_share = 0.3;
constexpr double firm_strength = 0.7;
constexpr double doubtful = 0.3;

bool changes_the_rows(const Cue& cue) {
  return cue.is("not") || cue.is("first") || cue.is("last") || cue.is("greater") ||
         cue.is("less") || cue.is("max") || cue.is("min");
}

}  // namespace

// Worded as a request for rows, the text gets its conditions from the planner's ranker.
Scope::Scope(MethodContext& context, const std::string& text, bool linking)
    : context_(context),
      grounding_(ground(context.profile, *context.catalog.database, "rows " + text,
                        [&](Grounding& grounding) {
                          if (linking)
                            Advisor(context.model, context.control).link_open_words(grounding);
                        })) {
  choose_conditions();
  if (!conditions_.empty()) table_ = conditions_.front()->field->table;
  const auto& tables = grounding_->table_words;
  if (const auto found = std::ranges::find_if(tables, [](auto& words) { return words.any(); });
      found != tables.end())
    table_ = static_cast<std::size_t>(found - tables.begin());
}

Scope::Scope(const OpenQuestion& asked, bool linking)
    : Scope(asked.context,
            without(asked.question, asked.words | phrased(asked.question.words, "filler")),
            linking) {}

void Scope::choose_conditions() {
  // A column's name alone picks no rows, unless the column says yes or no.
  const auto picks_rows = [&](const Condition* condition) {
    return condition->field != nullptr && condition->field->kind != Kind::prose &&
           !condition->uses_row_order &&
           (condition->field->flag() ||
            (condition->words & ~grounding_->mention(*condition->field).words).any() ||
            condition->kind == "linked");
  };
  for (const auto& [plan, score] :
       enumerate_plans(*grounding_, fitted_weights(), plans_considered)) {
    if (!plan.focus.empty() || !std::ranges::all_of(plan.where, picks_rows)) continue;
    conditions_ = plan.where;
    for (const auto* condition : conditions_) used_ |= condition->words;
    return;
  }
}

void Scope::narrow(Condition condition) {
  conditions_.push_back(&grounding_->conditions.emplace_back(std::move(condition)));
}

void Scope::drop_conditions() {
  conditions_.clear();
  used_ = 1;
}

double Scope::strength_of(const Field& field) const {
  double total = 0;
  for (const auto& [word, strength] : grounding_->mention(field).strength)
    if (!used_[word]) total += strength;
  return total;
}

std::vector<const Field*> Scope::named(const FieldTest& test) const {
  std::vector<const Field*> found;
  for (const auto* field : grounding_->fields) {
    const auto& mention = grounding_->mention(*field);
    const bool enough = mention.share >= least_share || field->parts.size() > 1;
    if ((mention.words & ~used_).any() && enough && test(*field)) found.push_back(field);
  }
  std::ranges::stable_sort(found, std::greater(), [&](const Field* field) {
    return std::pair(strength_of(*field), grounding_->mention(*field).share);
  });
  return found;
}

const Field* Scope::settle_on(const Field* field) {
  if (!table_settled_) table_ = field->table;
  table_settled_ = true;
  used_ |= grounding_->mention(*field).words;
  return field;
}

const Field* Scope::take(const FieldTest& test) {
  const auto found = named([&](const Field& field) {
    return test(field) && (!table_settled_ || field.table == table_);
  });
  if (found.empty()) return nullptr;
  if (const auto& best = *found.front(); strength_of(best) < firm_strength)
    guess_ = fmt::format("This takes \"{}\" to mean {}.",
                         question().typed(extent(grounding_->mention(best).words)), best.label);
  return settle_on(found.front());
}

const Field* Scope::take_or_find(const FieldTest& test) {
  if (const auto* field = take(test)) return field;
  for (const bool anywhere : {false, !table_settled_})
    for (const auto& field : context_.profile.fields)
      if ((anywhere || field.table == table_) && test(field)) return settle_on(&field);
  return nullptr;
}

WordSet Scope::unused() const {
  constexpr double likely = 0.5;
  const auto idle = used_ | phrased(question().words, "people");
  WordSet left;
  for (std::size_t i = 0; i < grounding_->uses.size(); ++i) {
    const auto& use = grounding_->uses[i];
    const auto* cue = question().cue_at(i);
    if (idle[i] || use.names_rows + use.filler > likely) continue;
    left[i] = use.kind == "cue"
                  ? cue != nullptr && changes_the_rows(*cue)
                  : use.kind != "function" && use.kind != "light" && use.kind != "topic";
  }
  for (const auto* condition : conditions_)
    if (test_of(*condition).empty()) left |= condition->words;
  return left;
}

const TableDescription& Scope::description() const { return context_.profile.tables.at(table_); }

std::string Scope::test_of(const Condition& condition) const {
  const auto other = condition.field->table;
  if (other == table_) return condition.sql;
  for (const auto& [source, key, rival] : context_.profile.joins)
    if (source->table == table_ && key->table == other)
      return fmt::format("{} IN (SELECT {} FROM {} WHERE {})", source->sql, key->sql,
                         sql_name(context_.profile.tables[other].name), condition.sql);
  return "";
}

std::string Scope::from(const std::vector<std::string>& tests) const {
  std::vector<std::string> all;
  for (const auto* condition : conditions_)
    if (auto test = test_of(*condition); !test.empty()) all.push_back(std::move(test));
  all.insert(all.end(), tests.begin(), tests.end());
  return "FROM " + sql_name(description().name) +
         (all.empty() ? "" : " WHERE " + join(all, " AND "));
}

std::string Scope::where_reading() const {
  std::vector<std::string> all;
  for (const auto* condition : conditions_)
    if (!test_of(*condition).empty()) all.push_back(condition->reading);
  return all.empty() ? "" : ", where " + join(all, " and ");
}

Rows Scope::rows(const std::string& sql) const {
  return context_.queries.run(sql, context_.reader, {.evidence = false}, context_.control).result;
}

Answer Scope::answer(const std::string& sql, std::string reading) const {
  auto outcome = context_.queries.run(sql, context_.reader, {}, context_.control);
  const double certainty = mean_certainty(outcome.certainties);
  auto answer = answer_from(sql, std::move(outcome));
  answer.reading = std::move(reading);
  answer.confidence = certainty;
  if (!guess_.empty()) doubt(answer, guess_);
  if (const auto left = unused(); left.any())
    doubt(answer, fmt::format("This takes no account of \"{}\".", question().typed(extent(left))));
  return answer;
}

bool is_lesser_product(const Field& field, const Profile& profile) {
  const auto is_price = [](const Field& other) { return other.amount() && other.has_word("pric"); };
  return field.derivation == "product" && !is_price(*field.parts[0]) &&
         !is_price(*field.parts[1]) && std::ranges::any_of(profile.fields, is_price);
}

bool is_writing(const Field& field) {
  constexpr std::int64_t most_labels = 12;
  return field.plain() &&
         (field.kind == Kind::prose ||
          (field.kind == Kind::text && field.column->distinct > most_labels &&
           !field.words.empty() && phrased({field.words.back()}, "writing").any()));
}

Answer unanswerable(std::string why) {
  return {.status = Status::unanswerable, .text = std::move(why), .confidence = 0};
}

void doubt(Answer& answer, std::string why) {
  answer.status = Status::unsure;
  answer.confidence = std::min(answer.confidence, doubtful);
  answer.notices.push_back(std::move(why));
}

}  // namespace rowsight
