#include "methods/follow_up/link.h"

#include <algorithm>

#include "methods/follow_up/sql_parts.h"

namespace rowsight::follow_up {
namespace {

class Linker {
 public:
  Linker(Request& request, const Signs& signs, const Grounding& grounding, const Cues& cues,
         const Outline& last)
      : request_(request), signs_(signs), grounding_(grounding), cues_(cues), last_(last) {}

  Link link() {
    point_bare_amount();
    auto& r = request_;
    // "Plot those" and "explain that" ask for no condition, though no column has their verb.
    r.commands = r.pronoun != Pronoun::none && signs_.start < size() && r.unused[signs_.start];
    if (r.pronoun != Pronoun::none && asks_anew() && !has_referent()) return Link::fresh;
    if (r.pronoun != Pronoun::none) return asks_anew() ? Link::question : Link::change;
    if (signs_.swaps) return Link::change;
    const bool complete = is_complete();
    if (counts_something_unsaid() && (!r.tests.empty() || r.unused.any())) {
      r.may_be_fresh = !signs_.joined;
      if (signs_.joined) return Link::change;
      return last_.tests.empty() ? Link::fresh : Link::question;
    }
    const bool lacks_subject = !r.names_rows && !signs_.repeats && r.measure == nullptr &&
                               r.named.empty() && r.unused.none();
    if (signs_.joined && complete && signs_.asks && !(lacks_subject && !r.aggregate.empty())) {
      r.may_be_fresh = r.names_rows || !r.tests.empty();
      r.likely_fresh = !r.tests.empty();
      return Link::question;
    }
    if (signs_.joined) return Link::change;
    if (complete ||
        !(r.changes_tests() || r.changes_order() || r.changes_items() || r.unused.any()))
      return Link::fresh;
    r.may_be_fresh = !r.named.empty() && signs_.asks;
    return Link::change;
  }

 private:
  [[nodiscard]] std::size_t size() const { return grounding_.question.words.size(); }

  /// "Which city has the most?"
  [[nodiscard]] bool ranks_without_measure() const {
    return request_.named.size() == 1 && (request_.descending || request_.last > 0) &&
           request_.measure == nullptr && request_.aggregate.empty() && request_.unused.none() &&
           request_.tests.empty();
  }

  /// "How many are closed?" leaves open what is counted; "how many women?" does not.
  [[nodiscard]] bool counts_something_unsaid() const {
    return grounding_.question.asks == "many" && signs_.asks &&
           cues_.at(signs_.start + 2, "auxiliary") && !request_.names_rows && !signs_.says_rows &&
           request_.keys.empty() && request_.measure == nullptr && request_.named.empty();
  }

  /// Whether it stands alone, if it has no word that ties it to the last question.
  [[nodiscard]] bool is_complete() const {
    const auto& r = request_;
    const bool continues = signs_.goes_on(cues_);
    const bool finds = !r.aggregate.empty() || r.measure != nullptr;
    if ((r.names_rows || signs_.repeats) && (!continues || finds || r.lists || r.changes_order()))
      return true;
    if (r.measure != nullptr && !r.named.empty()) return true;
    if (r.unused.any()) return !continues || finds;
    if (r.measure != nullptr && !r.sorts &&
        (signs_.asks || !r.aggregate.empty() || !r.keys.empty() || r.changes_tests() || r.whole ||
         (r.descending && (r.last == 0 || !signs_.measures_by))))
      return true;
    if (!r.named.empty() && r.manner != Manner::widen && !r.sorts) {
      const auto labels = last_.labels();
      return !ranks_without_measure() ||
             (signs_.asks ? !cues_.at(size() - 1, "high") && !cues_.at(size() - 1, "low")
                          : std::ranges::count(labels, r.named[0]->sql) == 0);
    }
    if (r.aggregate == "count" && !r.keys.empty()) return true;
    if (r.tests.empty() && r.number == nullptr) return false;
    // With conditions, only they alone are a fragment: "in March?", "Oslo only", "hired after
    // 2010".
    if (continues) return false;
    const auto alone =
        r.tests.size() + (r.number != nullptr ? 1 : 0) == 1 || r.manner != Manner::swap;
    return signs_.asks || finds || !r.keys.empty() || !r.dropped.empty() || signs_.says_rows ||
           cues_.at(signs_.start, "show") ||
           (signs_.start < size() && grounding_.uses[signs_.start].kind == "light" &&
            !r.test_words[signs_.start]) ||
           (!alone && signs_.start == 0);
  }

  /// Whether it asks for something that changing the last query's parts would not give.
  [[nodiscard]] bool asks_anew() const {
    const auto& r = request_;
    if (r.lists || !signs_.asks || ranks_without_measure()) return false;
    const bool counts = r.aggregate == "count" || r.aggregate == "share";
    if (!r.named.empty() || (counts ? r.measure != nullptr : r.unused.any())) return true;
    const auto& asks = grounding_.question.asks;
    if (asks == "where" || asks == "when" || asks == "why" || asks == "how") return true;
    if (r.changes_order() && r.tests.empty() && (r.measure == nullptr || last_.grouped()))
      return false;
    return r.aggregate.empty();
  }

  /// "How many?" counts the things that were listed, or gives the leader's own figure.
  void point_bare_amount() {
    auto& r = request_;
    const bool bare = (r.aggregate == "count" || r.aggregate == "sum") && signs_.asks &&
                      r.pronoun == Pronoun::none && !r.changes_tests() && !r.changes_order() &&
                      r.keys.empty() && r.named.empty() && r.measure == nullptr && !r.names_rows &&
                      r.unused.none();
    if (!bare || (!last_.picks() && !last_.distinct && last_.having.empty())) return;
    r.pronoun = Pronoun::plural;
    r.names_rows = last_.picks() && last_.ranking->first == last_.ranking->last;
  }

  /// Whether the last query picked anything out. "Did it snow?" is not about a count.
  [[nodiscard]] bool has_referent() const {
    if (signs_.pronoun == "he" || signs_.pronoun == "she" || last_.picks() || !last_.having.empty())
      return true;
    const auto* figure = last_.figure();
    if (figure == nullptr) return !last_.tests.empty() || !last_.limit.empty();
    return figure->sql.starts_with("max(") || figure->sql.starts_with("min(") ||
           (signs_.pronoun != "it" && (!last_.tests.empty() || !filters_in(figure->sql).empty()));
  }

  Request& request_;
  const Signs& signs_;
  const Grounding& grounding_;
  const Cues& cues_;
  const Outline& last_;
};

}  // namespace

Link link_of(Request& request, const Signs& signs, const Grounding& grounding, const Cues& cues,
             const Outline& last) {
  return Linker(request, signs, grounding, cues, last).link();
}

}  // namespace rowsight::follow_up
