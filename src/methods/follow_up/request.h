#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "methods/follow_up/outline.h"
#include "planner/ground/grounding.h"

namespace rowsight::follow_up {

/// A follow-up cannot be worked out. `what()` says why, without the advice that all share.
class Unresolved : public Error {
 public:
  using Error::Error;
};

/// Settles a follow-up's ambiguities. Variant 0 takes the likeliest option of each; every later
/// variant takes one of the other options.
class Choices {
 public:
  explicit Choices(std::size_t variant) : variant_(variant) {}

  /// Which of that many options to take.
  std::size_t pick(std::size_t options) {
    const auto before = others_;
    others_ += options - 1;
    return variant_ > before && variant_ <= others_ ? variant_ - before : 0;
  }
  /// Whether to take the less likely of two.
  bool other() { return pick(2) == 1; }
  [[nodiscard]] std::size_t variants() const { return others_ + 1; }

 private:
  std::size_t variant_;
  std::size_t others_ = 0;
};

enum class Link : std::uint8_t {
  fresh,     ///< It needs nothing that came before.
  change,    ///< It changes parts of the last question.
  question,  ///< It asks something else, about the rows or the thing last spoken of.
};

/// What becomes of an earlier test of the column that a new test is about.
enum class Manner : std::uint8_t {
  swap,     ///< "What about Lisbon?"
  narrow,   ///< "Only after March"
  within,   ///< "How many of those were in March?"
  widen,    ///< "Lisbon too"
  compare,  ///< "Compared with Lisbon"
};

enum class Pronoun : std::uint8_t { none, plural, singular };

/// What a follow-up asks for. It points into the grounding of its words.
struct Request {
  Link link = Link::fresh;
  Manner manner = Manner::swap;
  Pronoun pronoun = Pronoun::none;
  WordSet linking;  ///< The words that only tie it to the last question: "and", "that city".
  bool may_be_fresh = false;  ///< It could also be meant without the earlier tests.
  bool likely_fresh = false;  ///< It most likely is.
  bool commands = false;      ///< It opens with a verb that is not known here.
  bool names_rows = false;    ///< It has a noun for the rows, as "how many orders" does.

  std::vector<const Condition*> tests;
  WordSet test_words;
  WordSet replaced;  ///< The words after "instead of".
  /// A number that names no column, and its comparison if it has one.
  const Literal* number = nullptr;
  std::string sign;
  std::vector<std::string> dropped;  ///< SQL whose tests are to go.
  bool drops_all = false;
  bool whole = false;  ///< "Overall".

  std::string aggregate;  ///< An SQL function, or "share".
  const Field* measure = nullptr;
  std::vector<const Field*> keys;
  std::vector<const Field*> named;  ///< Fields that are neither.
  bool splits = false;              ///< "Break it down".

  std::optional<bool> descending;
  bool extreme_value = false;  ///< "Maximum", which ranks nothing.
  bool says_top = false;       ///< "Top", which may be either end.
  bool reverses = false;
  bool sorts = false;
  int first = 0;  ///< The places asked for; 0 if none are.
  int last = 0;

  bool lists = false;  ///< "Which ones?"
  bool shows_rows = false;

  WordSet unused;

  [[nodiscard]] bool changes_tests() const {
    return !tests.empty() || number != nullptr || !dropped.empty() || drops_all;
  }
  [[nodiscard]] bool changes_order() const { return descending || reverses || sorts || last > 0; }
  [[nodiscard]] bool changes_items() const {
    return !aggregate.empty() || measure != nullptr || !keys.empty() || !named.empty() || lists ||
           shows_rows || whole;
  }
};

/// `last` is the query before, and `known` holds the stems of the question that began the thread.
Request read_request(const Grounding& grounding, const Outline& last,
                     const std::set<std::string>& known, Choices& choices);

}  // namespace rowsight::follow_up
