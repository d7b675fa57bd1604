#include "planner/features.h"

#include <algorithm>
#include <cmath>

#include "planner/thesaurus.h"

namespace rowsight {
namespace {

std::string_view type_of(const Field& field) {
  if (!field.plain()) return field.derivation;
  if (field.year) return "years";
  if (field.calendar) return "calendar";
  if (field.flag()) return "flag";
  switch (field.kind) {
    case Kind::number:
      return field.identifier() ? "numeric id" : "amount";
    case Kind::text:
      return field.identifier() ? "names" : "category";
    case Kind::prose:
      return "prose";
    default:
      return "dates";
  }
}

/// The classes of cue that call for each aggregate.
std::vector<std::string_view> cues_for(Aggregate aggregate) {
  switch (aggregate) {
    case Aggregate::count:
      return {"count", "common"};
    case Aggregate::distinct:
      return {"distinct", "count"};
    case Aggregate::sum:
      return {"sum", "count"};
    case Aggregate::min:
      return {"min", "first"};
    case Aggregate::max:
      return {"max", "last"};
    case Aggregate::range:
      return {"range", "difference"};
    case Aggregate::share:
    case Aggregate::portion:
      return {"share", "present"};
    case Aggregate::rate:
      return {"ratio"};
    default:
      return {aggregate_name(aggregate)};
  }
}

class PlanScorer {
 public:
  PlanScorer(const Plan& plan, const Grounding& grounding, Scorecard& card)
      : plan_(plan),
        grounding_(grounding),
        question_(grounding.question),
        card_(card),
        shape_(shape_name(plan.shape)),
        aggregate_(aggregate_name(plan.aggregate)) {}

  Coverage run() {
    score_form();
    for (const auto* condition : plan_.conditions()) score_condition(*condition);
    cover(plan_.rank_words, 1);
    if (plan_.bound) cover(plan_.bound->words, 1);
    taken_ = covered_;
    score_field("measure", plan_.measure);
    score_field("divisor", plan_.second_measure);
    score_field("target", plan_.target);
    score_field("second target", plan_.second_target);
    score_operations();
    score_table();
    score_leftovers();
    return coverage_;
  }

 private:
  void cover(const WordSet& words, double strength) {
    covered_ |= words;
    for (std::size_t i = 0; i < question_.words.size(); ++i)
      if (words[i]) coverage_[i] = std::max(coverage_[i], strength);
  }

  void score_form() {
    card_.add({"form", shape_, aggregate_});
    card_.add({"asks", question_.asks, shape_, plan_.shape == Shape::total ? aggregate_ : ""});
    if (question_.claim)
      card_.add({"claim", shape_, std::to_string(std::min<std::size_t>(plan_.where.size(), 4))});
    card_.add({"conditions", shape_, std::to_string(std::min<std::size_t>(plan_.where.size(), 2))});
    if (plan_.shape == Shape::total && plan_.aggregate == Aggregate::count) score_counted_noun();
    if (plan_.aggregate == Aggregate::count &&
        std::ranges::any_of(grounding_.profile.fields, &Field::tally))
      card_.add({"count beside a tally"});
    if (plan_.from_totals) card_.add({"from totals"});
    if (plan_.last_rank > 1) card_.add({"ranks", plan_.first_rank > 1 ? "nth" : "several"});
    if (plan_.bound)
      card_.add({"bound", shape_, aggregate_,
                 plan_.bound->comparator.cue != nullptr ? "compare" : "equal"});
    if (plan_.shape == Shape::having)
      card_.add({"having", question_.asks, plan_.counts_groups ? "count" : "list"});
    if (plan_.target == nullptr && (plan_.shape == Shape::list || plan_.shape == Shape::top))
      card_.add({"whole rows"});
    if (plan_.aggregate == Aggregate::share) {
      // In "what share of A are B" the part is named last.
      const auto start = [](const Condition* condition) { return extent(condition->words).begin; };
      const bool last = std::ranges::all_of(plan_.where, [&](const Condition* other) {
        return start(other) < start(plan_.focus.front());
      });
      if (!plan_.where.empty() || plan_.focus.size() > 1)
        card_.add({"share focus", plan_.focus.size() > 1 ? "all" : (last ? "last" : "earlier"),
                   lead_in(start(plan_.focus.front()))});
      for (const auto* other : plan_.where) card_.add({"share base", lead_in(start(other))});
    }
  }

  /// "How many suppliers" counts a column's values, not the rows.
  void score_counted_noun() {
    if (question_.head.none()) return;
    const auto noun = extent(question_.head).end - 1;
    for (const auto& field : grounding_.profile.fields) {
      const auto& mention = grounding_.mention(field);
      if (!field.plain() || !mention.words[noun] || !mention.names_noun) continue;
      const bool repeats = field.column->distinct * 2 < grounding_.profile.tables[field.table].rows;
      card_.add({"counts rows for", type_of(field), repeats ? "repeating" : "",
                 plan_.where.empty() ? "all" : ""},
                mention.strength.at(noun));
      return;
    }
  }

  void score_condition(const Condition& condition) {
    card_.add(condition.features);
    card_.add({"condition", condition.kind});
    if (condition.kind == "text") {
      card_.add({"text test", shape_,
                 plan_.where.size() + plan_.focus.size() > 1 ? "with others" : "alone",
                 plan_.target != nullptr && plan_.target->read() ? "and fact" : ""});
      if ((condition.words & ~question_.head).none())
        card_.add({"text test of the head", plan_.where.size() > 1 ? "with others" : "alone"});
      if (question_.has("says")) card_.add({"text test said"});
    }
    if (plan_.measure != nullptr && plan_.measure->derivation == "own score")
      card_.add({"own score with", condition.kind});
    if (condition.kind == "choice" || condition.kind == "neighbour" ||
        condition.kind == "position" || condition.kind == "beyond")
      card_.add({"condition in", condition.kind, shape_, question_.asks == "many" ? "many" : ""});
    cover(condition.words, condition.strength);
    // The column's name explains itself wherever it stands.
    for (const auto& [word, strength] : grounding_.mention(*condition.field).strength)
      if (condition.kind != "text") coverage_[word] = std::max(coverage_[word], strength * 0.6);
  }

  /// The cue or function word that stands before a word, passing over articles.
  [[nodiscard]] std::string_view lead_in(std::size_t word) const {
    while (word > 0 &&
           (question_.words[word - 1].text == "the" || question_.words[word - 1].text == "a"))
      --word;
    if (word == 0) return "start";
    const auto& before = question_.words[word - 1];
    if (const auto* cue = question_.cue_at(word - 1); cue != nullptr && !is_function_word(before))
      return cue->classes.front();
    return is_function_word(before) ? std::string_view(before.text) : "word";
  }

  void score_field(std::string_view role, const Field* field) {
    if (field == nullptr) return;
    const auto& mention = grounding_.mention(*field);
    const auto type = type_of(*field);
    const auto use = role == "measure" && plan_.shape != Shape::top ? aggregate_ : shape_;
    const auto free = mention.words & ~covered_;
    card_.add({role, use, type});
    if (role == "measure" && plan_.aggregate == Aggregate::distinct &&
        field->column->distinct <= 24 && grounding_.profile.tables[field->table].rows > 100)
      card_.add({"distinct of few", plan_.where.empty() ? "all" : "filtered", shape_});
    if (role == "measure" && field->tally()) card_.add({"measure is a tally", use});
    if (field->read()) return score_read_field(role, *field);
    if (role == "target") score_target(*field, free.any());
    double strength = 0;
    for (const auto& [word, how_strong] : mention.strength) {
      if (free[word]) strength = std::max(strength, how_strong);
      coverage_[word] = std::max(coverage_[word], how_strong);
    }
    if (free.none()) {
      card_.add({role, mention.words.any() ? "name taken" : "unnamed", use});
      score_unnamed(role, *field, use);
      return;
    }
    covered_ |= free;
    card_.add({role, "unnamed", use}, 1 - strength);
    card_.add({role, "share"}, mention.share);
    if (mention.names_noun) card_.add({role, "noun named"});
    if (role == "measure" && !field->amount() && !mention.names_noun)
      card_.add({"measure half named", type});
    if (std::ranges::any_of(grounding_.table_words,
                            [&](const WordSet& named) { return (free & ~named).none(); }) &&
        !field->tally())
      card_.add({role, "named by table word", use, field->identifier() ? "identifier" : ""});
    if (role == "measure") card_.add({"measure strength", use}, strength);
    if ((free & ~mention.guessed).none()) card_.add({"guessed"}, strength);
    if (field->parts.size() > 1) score_pair(*field);
    if (role == "target" && field->plain() && named_like_identifier(field->column->column.name) &&
        !mention.names_noun)
      card_.add({"target is a code"});
    if ((free & question_.head).any())
      card_.add({role, "is head", shape_, role == "measure" ? use : ""}, strength);
    card_.add({role, "follows", shape_, lead_in(extent(free).begin)}, strength);
    if (question_.cue_at(extent(free).begin) != nullptr && free.count() == 1)
      card_.add({role, "named by cue", field->plain() ? "" : "made"});
    if (field->parts.size() == 1 && field->kind == Kind::text &&
        grounding_.mention(*field->parts[0]).words.none() && field->parts[0] != first_date())
      card_.add({"test later date column"});
  }

  void score_pair(const Field& field) {
    const auto& a = grounding_.mention(*field.parts[0]).words;
    const auto& b = grounding_.mention(*field.parts[1]).words;
    const bool cued = (grounding_.mention(field).words & ~a & ~b & ~taken_).any();
    const bool both = (a & ~b & ~taken_).any() && (b & ~a & ~taken_).any();
    card_.add({"made", field.derivation, cued ? "cued" : "uncued", both ? "both" : ""});
  }

  [[nodiscard]] const Field* first_date() const {
    const auto found = std::ranges::find(grounding_.profile.fields, Kind::date, &Field::kind);
    return found == grounding_.profile.fields.end() ? nullptr : &*found;
  }

  void score_read_field(std::string_view role, const Field& field) {
    // The text supplies what is asked for only if no column is called that.
    const auto open = [&](std::size_t i) {
      return question_.head[i] && grounding_.uses[i].kind != "field" &&
             grounding_.uses[i].names_rows < 0.5;
    };
    bool head_open = question_.head.none() || question_.asks == "who" || question_.asks == "why" ||
                     question_.asks == "where";
    if (!head_open) head_open = open(extent(question_.head).end - 1);
    card_.add({"read", role, field.derivation, head_open ? "head open" : "head known"});
    card_.add({"read asks", role, field.derivation, question_.asks});
    const auto named_amount = [&](const Field& other) {
      return other.amount() && (grounding_.mention(other).words & ~taken_).any();
    };
    if (role == "measure" && std::ranges::any_of(grounding_.profile.fields, named_amount))
      card_.add({"read beside a named amount"});
    if (question_.asks == "who" && std::ranges::any_of(grounding_.profile.fields, &Field::people)) {
      const auto open_words = std::ranges::count(grounding_.uses, "other", &WordUse::kind);
      card_.add(
          {"read who beside people", std::to_string(std::min<std::ptrdiff_t>(open_words, 2))});
    }
    card_.add({"read in", role, field.derivation, shape_,
               plan_.measure != nullptr && plan_.measure->read() ? "by reading" : ""});

    if (question_.head.any())
      card_.add({"read head", role, grounding_.uses[extent(question_.head).end - 1].kind});
  }

  void score_target(const Field& field, bool named) {
    card_.add({"target asks", question_.asks, type_of(field), shape_ == "breakdown" ? "key" : ""});
    if (field.people || field.derivation == "full name")
      card_.add({"target people", question_.asks, named ? "named" : "unnamed"});
    if (field.subject) card_.add({"target subject", shape_, named ? "named" : "unnamed"});
    if (plan_.measure != nullptr && plan_.measure->column == field.column)
      card_.add({"target is measure", shape_, named ? "named" : "unnamed"});
    for (const auto* condition : plan_.where) {
      if (condition->field->column == field.column && field.plain())
        card_.add({"target tested", condition->kind, shape_});
      else if (condition->other_field != nullptr && condition->other_field->column == field.column)
        card_.add({"target anchors", condition->kind});
      else if (condition->kind == "choice")
        card_.add({"target not the choice", shape_});
    }
    if (field.derivation == "month" || field.derivation == "quarter") {
      const auto fixes_year = [](const Condition* condition) {
        return condition->pins.starts_with("year(");
      };
      const auto& column = *field.column;
      if (to_text(column.min).substr(0, 4) != to_text(column.max).substr(0, 4) &&
          std::ranges::none_of(plan_.where, fixes_year))
        card_.add({"target across years", shape_});
    }
  }

  /// What a field's own name says about a use that the question does not spell out.
  void score_unnamed(std::string_view role, const Field& field, std::string_view use) {
    card_.add({role, "unnamed type", use, type_of(field)});
    if (offers_text_ && role == "measure" && field.amount())
      card_.add({"measure unnamed beside text"});
    const double each = 1.0 / static_cast<double>(std::max<std::size_t>(1, field.words.size()));
    for (const auto& word : field.words) {
      if (role == "measure") card_.add({"measure unnamed word", word.stem}, each);
      if (role == "target") card_.add({"target unnamed word", question_.asks, word.stem}, each);
      for (std::size_t i = 0; i < question_.words.size(); ++i)
        if (!covered_[i] &&
            (grounding_.uses[i].kind == "other" || grounding_.uses[i].kind == "cue") &&
            !is_function_word(question_.words[i]))
          if ((role == "target") == question_.head[i] || role == "measure")
            card_.add({"alike", question_.words[i].stem, word.stem}, each);
    }
  }

  /// Lets an operation explain the cues that call for it, and notes if there are none.
  void need(std::string_view operation, const std::vector<std::string_view>& classes) {
    bool cued = false;
    for (const auto& cue : question_.cues) {
      const bool fits =
          std::ranges::any_of(classes, [&](std::string_view name) { return cue.is(name); });
      if (!fits || (cue.words() & taken_).any()) continue;
      cued = true;
      card_.add({"said", cue.text, operation, shape_});
      for (auto word = cue.begin; word < cue.end; ++word) coverage_[word] = 1;
    }
    if (!cued) card_.add({"unasked", operation, shape_});
    if (!cued && plan_.shape == Shape::total)
      card_.add({"unasked", operation, "asks", question_.asks});
  }

  void score_operations() {
    if (plan_.aggregate != Aggregate::none) need(aggregate_, cues_for(plan_.aggregate));
    if (plan_.from_totals) need("totals", {"sum", "all"});
    if (plan_.counts_groups) need("count groups", {"count"});
    switch (plan_.shape) {
      case Shape::top:
      case Shape::group_top:
      case Shape::leads:
        return score_direction();
      case Shape::breakdown:
        return need("each", {"each"});
      case Shape::per_group:
        need("mean", {"mean"});
        return need("each", {"each"});
      case Shape::contrast:
        return score_contrast();
      case Shape::all:
        return need("all", {"all", "only"});
      default:
        return;
    }
  }

  void score_direction() {
    const auto* direction = plan_.descending ? "down" : "up";
    const auto* measure = plan_.measure;
    const bool grouped = plan_.shape == Shape::group_top;
    const std::string_view by = grouped              ? "amount"
                                : measure == nullptr ? "position"
                                : measure->amount()  ? "amount"
                                                     : "time";
    bool cued = false;
    for (const auto& cue : question_.cues) {
      if ((cue.words() & taken_).any()) continue;
      for (const std::string_view name : {"max", "min", "first", "last", "greater", "less"}) {
        if (!cue.is(name)) continue;
        cued = true;
        card_.add({"direction", name, direction, by});
        card_.add({"direction said", cue.text, direction, by});
        if (measure != nullptr)
          for (const auto& word : measure->words)
            card_.add({"direction of", name, direction, word.stem});
        for (auto word = cue.begin; word < cue.end; ++word) coverage_[word] = 1;
        break;
      }
    }
    if (!cued) card_.add({"unasked", "direction", direction, by});
    if (by == "position" && grounding_.profile.tables[plan_.table].rows > 100)
      card_.add({"position in a long table"});
    for (std::size_t word = 0; word < question_.words.size() && measure != nullptr; ++word)
      if (const int sign = polarity(question_.words[word], *measure); sign != 0 && !taken_[word]) {
        const bool least = word > 0 && (question_.words[word - 1].text == "least" ||
                                        question_.words[word - 1].text == "less");
        card_.add({"polarity", ((sign > 0) != least) == plan_.descending ? "agrees" : "differs"});
      }
  }

  void score_contrast() {
    const auto name = contrast_name(plan_.contrast);
    const auto* order = plan_.focus[0] == plan_.choice->choices[0] ? "as said" : "reversed";
    card_.add({"contrast", name, order});
    for (const std::string_view cue : {"greater", "less", "change", "decline", "share"})
      if (question_.has(cue)) card_.add({"contrast", name, order, cue});
    if (plan_.contrast == Contrast::ratio)
      need(name, {"ratio"});
    else if (plan_.contrast == Contrast::equal)
      need(name, {"same"});
    else if (plan_.contrast == Contrast::greater)
      need(name, {"greater", "less", "change", "decline", "previous", "next"});
    else
      need(name, {"difference", "change", "decline", "between"});
    if (plan_.contrast == Contrast::change) need("percentage", {"share"});
  }

  void score_table() {
    if (grounding_.profile.tables.size() == 1) return;
    const auto fields = plan_.fields();
    const auto& named = grounding_.table_words[plan_.table];
    const bool own = std::ranges::any_of(
        fields, [&](const Field* field) { return field->table == plan_.table; });
    const auto* how = (named & question_.head).any() ? "head" : (named.any() ? "named" : "unnamed");
    card_.add({"table", how, own ? "has fields" : "only counted",
               plan_.aggregate == Aggregate::count ? shape_ : ""});
    card_.add({"joins"}, static_cast<double>(joins_for(plan_, grounding_.profile).value().size()));
    for (std::size_t table = 0; table < grounding_.table_words.size(); ++table) {
      const auto in_table = [&](const Field* field) { return field->table == table; };
      if (table == plan_.table || std::ranges::any_of(fields, in_table))
        cover(grounding_.table_words[table], 1);
      else if ((grounding_.table_words[table] & ~covered_).any())
        card_.add({"table left out"});
    }
  }

  /// A word that a free-text column might explain, in a plan that reads none. Nouns after "with"
  /// or "about" usually matter, and verbs in mid-sentence often do not.
  void score_unread(std::size_t word, double open) {
    const auto& words = question_.words;
    const auto kind = grounding_.uses[word].kind;
    const bool vague = kind == "other" || kind == "fragment" || kind == "synonym" || kind == "part";
    card_.add({"unread", kind, question_.head[word] ? "head" : ""}, open);
    if (kind == "light") card_.add({"unread said", words[word].stem}, open);
    if (!vague || question_.head[word]) return;
    const auto& text = words[word].text;
    const auto* form = text.ends_with("ed")    ? "ed"
                       : text.ends_with("ing") ? "ing"
                       : text.ends_with("ly")  ? "ly"
                                               : "plain";
    const bool last = word + 1 == words.size();
    const auto after = word > 0 && is_function_word(words[word - 1])
                           ? std::string_view(words[word - 1].text)
                       : word > 0 && coverage_[word - 1] == 0 ? "open word"
                                                              : "word";
    card_.add({"unread form", form,
               last                                ? "last"
               : coverage_[word + 1] > 0           ? "before known"
               : is_function_word(words[word + 1]) ? "before function"
                                                   : "before open"},
              open);
    card_.add({"unread after", after}, open);
  }

  [[nodiscard]] bool has_victor() const {
    return std::ranges::any_of(grounding_.made_fields, [](const Field& field) {
      return field.derivation == "winner" || field.derivation == "loser";
    });
  }

  void score_leftovers() {
    const bool reads = plan_.reads_text();
    const std::string_view fate = reads ? "read" : "left";
    const bool counts = plan_.aggregate == Aggregate::count ||
                        (plan_.aggregate == Aggregate::share && plan_.measure == nullptr);
    for (std::size_t i = 0; i < question_.words.size(); ++i) {
      const auto& use = grounding_.uses[i];
      if (counts) coverage_[i] = std::max(coverage_[i], use.names_rows);
      const double open = 1 - coverage_[i];
      if (open <= 0 || use.kind == "function") continue;
      if (use.kind != "cue") {
        card_.add({fate, use.kind}, open);
        if (question_.claim) card_.add({"claim leaves", use.kind}, open);
        if (offers_text_ && !reads) score_unread(i, open);
        if (question_.head[i] && !reads)
          card_.add({"left head", use.kind, counts ? "counted" : shape_}, open);
      } else if (const auto* cue = question_.cue_at(i); cue->begin == i) {
        card_.add({fate, "cue"}, open);
        card_.add({fate, "cue", cue->classes.front()}, open);
        if (cue->is("outcome") && has_victor()) card_.add({"left outcome of a contest"}, open);
        if (offers_text_ && !reads) card_.add({"unread cue", cue->classes.front()}, open);
        if (!reads) card_.add({"left said", cue->text}, open);
        if (!reads) card_.add({"left cue in", cue->classes.front(), shape_, aggregate_}, open);
      }
    }
  }

  const Plan& plan_;
  const Grounding& grounding_;
  const Question& question_;
  Scorecard& card_;
  std::string_view shape_;
  std::string_view aggregate_;
  bool offers_text_ = grounding_.fields.back()->read();
  Coverage coverage_{};
  WordSet covered_;  ///< Words that have a part of the plan to stand for.
  WordSet taken_;    ///< Those of them that conditions and ranks took.
};

}  // namespace

Coverage score_plan(const Plan& plan, const Grounding& grounding, Scorecard& card) {
  return PlanScorer(plan, grounding, card).run();
}

double condition_gain(const Condition& condition, const Grounding& grounding,
                      const Weights& weights) {
  Scorecard card(weights);
  card.add(condition.features);
  card.add({"condition", condition.kind});
  for (std::size_t i = 0; i < grounding.uses.size(); ++i) {
    if (!condition.words[i]) continue;
    card.add({"left", grounding.uses[i].kind}, -condition.strength);
    if (const auto* cue = grounding.question.cue_at(i); cue != nullptr && cue->begin == i) {
      card.add({"left", "cue", cue->classes.front()}, -1);
      card.add({"left said", cue->text}, -1);
    }
  }
  return card.total();
}

void score_result(const Plan& plan, const Rows& result, const Grounding& grounding,
                  Scorecard& card) {
  const auto& question = grounding.question;
  const auto shape = shape_name(plan.shape);
  if (result.rows.empty() || is_null(result.rows[0][0]) ||
      !std::isfinite(to_number(result.rows[0][0]).value_or(0)))
    return card.add({"result", "empty"});
  const auto size = result.rows.size();
  const auto* amount = size == 1 ? "one" : size <= 3 ? "few" : size <= 20 ? "several" : "many";
  const bool plural = question.head.any() &&
                      question.words[extent(question.head).end - 1].text.ends_with("s") &&
                      question.asks != "many";
  card.add({"result", shape, amount, plural || plan.last_rank > plan.first_rank ? "plural" : ""});
  const auto& first = result.rows[0][0];
  if (const auto* truth = std::get_if<bool>(&first))
    card.add({"result", shape, *truth ? "true" : "false", question.claim ? "claim" : ""});
  if (const auto number = to_number(first);
      number && size == 1 && *number <= 1 && *number == static_cast<int>(*number))
    card.add({"result", shape, aggregate_name(plan.aggregate),
              *number < 0    ? "negative"
              : *number == 0 ? "zero"
                             : "1"});
  if (plan.aggregate == Aggregate::count && !plan.where.empty() &&
      to_number(first) == static_cast<double>(grounding.profile.tables[plan.table].rows))
    card.add({"result", "every row"});
  // The answer is seldom something that the question already said, unless it offers a choice.
  const auto words = words_of(to_text(first));
  const auto said = [&](const Word& word) {
    return std::ranges::find(question.words, word.text, &Word::text) != question.words.end();
  };
  if (size == 1 && plan.target != nullptr && !words.empty() && std::ranges::all_of(words, said))
    card.add({"result", "repeats question", question.has("or") ? "choice" : ""});
}

void score_reading_load(const Plan& plan, double rows, Scorecard& card) {
  const bool filters = std::ranges::any_of(
      plan.conditions(), [](const Condition* condition) { return condition->kind == "text"; });
  card.add({"reads",
            rows == 0   ? "no row"
            : rows <= 2 ? "one row"
                        : "rows",
            shape_name(plan.shape), filters ? "filtered" : "unfiltered"});
  if (rows == 0) card.add({"result", "empty"});
}

}  // namespace rowsight
