#include "planner/compound.h"

#include <fmt/format.h>

#include <algorithm>

#include "planner/ground/literals.h"
#include "util/text.h"

namespace rowsight {
namespace {

using Options = std::initializer_list<std::string_view>;

class Splitter {
 public:
  explicit Splitter(const Question& question) : question_(question), end_(question.words.size()) {}

  /// "How many more seats has the largest hall than the smallest one?"
  [[nodiscard]] std::optional<Compound> excess() const {
    const auto cue = std::ranges::find_if(question_.cues, [](const Cue& one) {
      return one.is("difference") && one.text.starts_with("how ");
    });
    if (cue == question_.cues.end()) return std::nullopt;
    const auto a = find({"the"}, cue->end);
    const auto than = find({"than"}, a);
    const auto b = find({"the"}, than);
    if (b > than + 2 || b == end_) return std::nullopt;
    // In "how much more did the A earn than the B", the verb serves both.
    const auto verb = than - (is(a - 1, {"did", "do", "does"}) ? 1 : 0);
    const auto things = describe({a, verb}, {b, end_});
    if (!things) return std::nullopt;
    const auto about = [&](const std::string& thing) {
      return sentence({text({0, cue->end - 1}), text({cue->end, a}), thing, text({verb, than})});
    };
    const bool fewer = cue->is("less");
    return Compound{about(things->first), about(things->second),
                    fewer ? "b.value - a.value AS difference" : "a.value - b.value AS difference",
                    fewer ? "Take A from B" : "Take B from A"};
  }

  /// "What is the difference in price between the oldest and the newest flat?"
  [[nodiscard]] std::optional<Compound> gap() const {
    const auto word = find({"difference", "gap"}, 0);
    const auto between = find({"between"}, word);
    if (!is(word + 1, {"in", "of"}) || between <= word + 2) return std::nullopt;
    const auto things = pair_after(between, {"and"});
    if (!things) return std::nullopt;
    const auto about = [&](const std::string& thing) {
      return sentence({"What is the", text({word + 2, between}), "of", thing});
    };
    return Compound{about(things->first), about(things->second), "abs(a.value - b.value) AS gap",
                    "Find the gap between A and B"};
  }

  /// "How many days after the first storm was the second one?"
  [[nodiscard]] std::optional<Compound> interval() const {
    const auto unit = find({"many"}, 0) + 1;
    if (!is(unit, {"days", "weeks", "months", "years"})) return std::nullopt;
    const auto link = find({"between", "after", "before"}, unit);
    const auto things = is(link, {"between"}) ? pair_after(link, {"and"})
                                              : pair_after(link, {"was", "is", "did", "does"});
    if (!things) return std::nullopt;
    const auto& name = question_.words[unit].text;
    return Compound{sentence({"What is the date of", things->first}),
                    sentence({"What is the date of", things->second}),
                    fmt::format("abs(date_sub('{}', a.value, b.value)) AS {}",
                                name.substr(0, name.size() - 1), name),
                    fmt::format("Count the whole {} between A and B", name)};
  }

  /// "Did Ada sell more or less than Bo?"
  [[nodiscard]] std::optional<Compound> direction() const {
    const auto link = find({"or"}, 0);
    if (question_.asks != "whether" || question_.claim || link + 2 >= end_) return std::nullopt;
    const auto one = text({link - 1, link});
    const auto other = text({link + 1, link + 2});
    const auto opposed = [](const std::string& up, const std::string& down) {
      return Question(up).has("greater") && Question(down).has("less");
    };
    if (!opposed(one, other) && !opposed(other, one)) return std::nullopt;
    const auto with = [&](const std::string& word) {
      return sentence({text({0, link - 1}), word, text({link + 2, end_})});
    };
    return Compound{
        with(one), with(other),
        fmt::format("CASE WHEN a.value THEN {} WHEN b.value THEN {} ELSE 'neither' END AS answer",
                    sql_string(one), sql_string(other)),
        fmt::format("Say \"{}\" if A holds, and \"{}\" if B does", one, other), true};
  }

 private:
  using Things = std::optional<std::pair<std::string, std::string>>;

  [[nodiscard]] bool is(std::size_t word, Options options) const {
    return word < end_ && std::ranges::count(options, question_.words[word].text) > 0;
  }

  /// The first such word at or after `from`, or the end.
  [[nodiscard]] std::size_t find(Options options, std::size_t from) const {
    while (from < end_ && !is(from, options)) ++from;
    return std::min(from, end_);
  }

  [[nodiscard]] std::string text(Phrase phrase) const {
    return phrase.begin < phrase.end ? question_.typed(phrase) : "";
  }

  static std::string sentence(std::vector<std::string> parts) {
    std::erase(parts, "");
    return join(parts, " ") + "?";
  }

  /// "the A", one of the links, "the B".
  [[nodiscard]] Things pair_after(std::size_t word, Options links) const {
    auto link = find(links, word);
    while (link < end_ && !is(link + 1, {"the"})) link = find(links, link + 1);
    if (!is(word + 1, {"the"}) || link == end_) return std::nullopt;
    return describe({word + 1, link}, {link + 1, end_});
  }

  /// "first", "third", "cheapest".
  [[nodiscard]] bool picks(std::size_t word) const {
    const auto* cue = question_.cue_at(word);
    return (cue != nullptr &&
            (cue->is("max") || cue->is("min") || cue->is("first") || cue->is("last"))) ||
           std::ranges::any_of(find_literals(question_), [&](const Literal& literal) {
             return literal.ordinal && literal.begin == word;
           });
  }

  /// Whether the phrase finds its row by describing it. One plan can compare rows that are named.
  [[nodiscard]] bool describes(Phrase phrase) const {
    return picks(phrase.begin + 1) ||
           find({"with", "which", "that", "where", "whose"}, phrase.begin) < phrase.end;
  }

  /// Two phrases that begin with "the". One that lacks its noun, as in "the first and the last
  /// order" or "the first order ... the last one", takes the other's.
  [[nodiscard]] Things describe(Phrase a, Phrase b) const {
    if (a.begin + 2 > a.end || b.begin + 2 > b.end || !describes(a) || !describes(b))
      return std::nullopt;
    const auto whole = [&](Phrase own, Phrase other) {
      const auto noun = own.begin + 2;
      const bool lacks_noun = picks(own.begin + 1) && (noun == own.end || is(noun, {"one"}));
      return lacks_noun && other.begin + 2 < other.end
                 ? text({own.begin, noun}) + " " + text({other.begin + 2, other.end})
                 : text(own);
    };
    return std::pair(whole(a, b), whole(b, a));
  }

  const Question& question_;
  std::size_t end_;
};

}  // namespace

Alternative Compound::combine(const Alternative& a, const Alternative& b) const {
  return {
      .reading = fmt::format("{}. A: {}. B: {}", reading, a.reading, b.reading),
      .sql = fmt::format("SELECT DISTINCT {} FROM ({}) AS a(value), ({}) AS b(value) ORDER BY 1",
                         sql, a.sql, b.sql),
      .confidence = a.confidence * b.confidence};
}

std::optional<Compound> split_in_two(const Question& question) {
  const Splitter splitter(question);
  for (const auto form :
       {&Splitter::direction, &Splitter::excess, &Splitter::gap, &Splitter::interval})
    if (auto compound = (splitter.*form)()) return compound;
  return std::nullopt;
}

}  // namespace rowsight
