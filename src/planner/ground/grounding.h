#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "planner/ground/literals.h"
#include "planner/ground/question.h"
#include "planner/rank/scorecard.h"
#include "profile/profile.h"

namespace rowsight {

/// A link that the model believes in less than this is only a guess.
constexpr double firm_link = 0.75;

/// The words of the question that may name a field.
struct Mention {
  WordSet words;
  std::map<std::size_t, double> strength;  ///< Of each of those words, up to 1.
  WordSet guessed;          ///< Those that the model linked, rather than their spelling.
  bool names_noun = false;  ///< They include the name's last word: "price" in "unit price".
  double share = 0;         ///< How much of the field's name they make up.

  void add(std::size_t word, double how_strong);
  /// Those of its words that stand together, leaving out any that occur elsewhere by chance.
  [[nodiscard]] WordSet cluster() const;
};

/// A test on rows that some of the question's words may stand for.
struct Condition {
  std::string kind;  ///< "value", "part", "compare", "relative", "text" and so on.
  const Field* field = nullptr;
  std::string sql;
  std::string reading;
  WordSet words;
  double strength = 1;  ///< How surely the words mean this.
  /// The expression that it sets equal to something. Two such cannot both hold.
  std::string pins;
  /// For "A or B", the two tests, which a plan can also set against each other.
  std::vector<const Condition*> choices;
  const Field* other_field = nullptr;  ///< A second field that it reads.
  bool uses_row_order = false;
  bool doubtful = false;  ///< Its words may well mean something that the table lacks.
  std::int64_t rows = 0;  ///< How many rows have its value, if that is known.
  bool telling = false;   ///< Its words are much of a value, not just some word of a long one.
  bool matches_nothing = false;  ///< Known to hold for no row.
  Features features;

  void note(std::initializer_list<std::string_view> parts, double value = 1) {
    features.emplace_back(feature_name(parts), value);
  }
};

/// What a word is, apart from any plan. It decides the cost of leaving the word unexplained.
struct WordUse {
  /// "function", "cue", "light", "topic", "value", "part", "fragment", "field", "synonym",
  /// "number", "name" or "other".
  std::string_view kind;
  double names_rows = 0;  ///< The model's belief that it stands for a table's rows.
  double filler = 0;      ///< The model's belief that it changes nothing.
  double absent = 0;      ///< The model's belief that the tables hold nothing like it.
  bool in_text = false;   ///< The free text uses it too,
  bool counted = false;   ///< and has a number before it: "35 guests".
};

/// Everything in the tables that a question's words may refer to. Its parts point into each
/// other, so it stays where it was made.
struct Grounding {
  Grounding(const Profile& tables, std::string text) : profile(tables), question(std::move(text)) {}
  Grounding(const Grounding&) = delete;
  Grounding& operator=(const Grounding&) = delete;

  const Profile& profile;
  Question question;
  std::vector<Literal> literals;
  std::vector<const Field*> fields;  ///< The profile's, then those made for this question.
  std::deque<Field> made_fields;
  std::map<const Field*, Mention> mentions;
  std::vector<WordSet> table_words;  ///< The words that name each table.
  std::deque<Condition> conditions;
  std::vector<WordUse> uses;
  const Field* text = nullptr;  ///< The free-text column that text steps would read.
  /// Names, and the thing asked for, that are in no column and not in the free text either.
  WordSet unknown_names;

  /// Empty if the field is not mentioned.
  [[nodiscard]] const Mention& mention(const Field& field) const;
  Field& add_field(Field field, Mention mention);
};

/// `link_open_words` may add mentions and conditions for the words that no spelling matched.
std::unique_ptr<Grounding> ground(const Profile& profile, Database& database, std::string question,
                                  const std::function<void(Grounding&)>& link_open_words = {});

/// The steps of grounding, in the order that `ground` takes them.
void find_mentions(Grounding& grounding);
void add_value_conditions(Grounding& grounding, Database& database);
void classify_words(Grounding& grounding);
void find_text_words(Grounding& grounding, Database& database);
void add_made_fields(Grounding& grounding);
void add_sides(Grounding& grounding);
void add_literal_conditions(Grounding& grounding, Database& database);
void add_field_conditions(Grounding& grounding);
void add_combined_conditions(Grounding& grounding);

/// Whether the two, and no third, have names that differ in one word: home_score, away_score.
bool are_twins(const Grounding& grounding, const Field& a, const Field& b);

/// How a phrase compares something with what follows it.
struct Comparator {
  std::string_view sign;     ///< As SQL.
  std::string_view reading;  ///< "is more than".
  const Cue* cue = nullptr;  ///< None for plain equality.
};

/// The comparisons that the words around a literal allow, equality among them.
std::vector<Comparator> comparators(const Question& question, const Literal& literal);

/// A test that the field has one of the values.
Condition equals_condition(const Field& field, const std::vector<std::string>& values);

/// Lets the condition take in a mention of its field that stands close by, and notes how close.
void attach_mention(const Grounding& grounding, Condition& condition);

}  // namespace rowsight
