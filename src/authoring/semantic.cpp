// The model finds facts in rows. Which rows a question is about is said by the columns, so that
// part of it is exact.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "authoring/facts.h"
#include "reader/passages.h"
#include "util/number.h"
#include "util/text.h"

namespace rowsight::authoring {
namespace {

constexpr std::size_t most_group_rows = 6;

/// Rows that share an entity, and the one of them that comes first or last by some column.
struct Group {
  std::size_t column = 0;
  std::vector<std::size_t> rows;
  std::size_t by = 0;
  std::string extreme;  ///< "highest", "earliest"; empty if no column sets the row apart.
};

std::vector<std::size_t> columns_for(const Sample& sample, std::initializer_list<Use> uses) {
  std::vector<std::size_t> all;
  for (const auto use : uses)
    all.insert(all.end(), sample.columns(use).begin(), sample.columns(use).end());
  return all;
}

std::string extreme_of(const Spot& spot, const Group& group, std::size_t column) {
  const auto& data = spot.sample->data;
  const auto key = [&](std::size_t row) {
    const auto number = to_number(data.rows[row][column]);
    return std::pair(number, number ? "" : to_text(data.rows[row][column]));
  };
  const auto others = std::ssize(group.rows) - 1;
  const bool is_date = data.columns[column].type == "DATE";
  if (std::ranges::count_if(group.rows, [&](auto row) { return key(row) < key(spot.row); }) ==
      others)
    return is_date ? "latest" : "highest";
  if (std::ranges::count_if(group.rows, [&](auto row) { return key(row) > key(spot.row); }) ==
      others)
    return is_date ? "earliest" : "lowest";
  return "";
}

/// Turns the facts of one row into questions.
class Composer {
 public:
  Composer(Writer& writer, const Spot& spot, const Fact& fact)
      : writer_(writer), sample_(*spot.sample), spot_(spot), fact_(fact) {}

  std::optional<Question> single_row() {
    const auto which = naming(spot_.row);
    if (!which) return std::nullopt;
    auto question = begun(Sort::single_row, fmt::format("For the {} {}: {}", writer_.noun.one,
                                                        *which, fact_.question));
    question.explanation = fmt::format("Only row {} is the {} {}. {}", spot_.row + 1,
                                       writer_.noun.one, *which, grounds());
    return question;
  }

  /// Columns choose one of several rows, and then its text is read.
  std::optional<Question> through_columns() {
    const auto group = find_group(true);
    if (!group) return std::nullopt;
    auto question = begun(Sort::multi_row,
                          fmt::format("Of the {}, take the one with the {} {}. {}", members(*group),
                                      group->extreme, sample_.label(group->by), fact_.question));
    question.explanation = fmt::format("{} Row {} has the {} {}, {}. {}", listing(*group),
                                       spot_.row + 1, group->extreme, sample_.label(group->by),
                                       sample_.cell(spot_.row, group->by), grounds());
    for (const auto row : group->rows) cite(question, row, group->by);
    question.types.insert({"multi-hop", "comparison", "ranking"});
    if (sample_.data.columns[group->by].type == "DATE") question.types.insert("temporal");
    return question;
  }

  /// The texts of several rows are searched, and then a column of one is looked up.
  std::optional<Question> through_text(const std::string& statement) {
    const auto group = find_group(false);
    if (!group || !restates(statement) || !is_only_one(*group)) return std::nullopt;
    for (const auto column : writer_.dice.shuffled(
             columns_for(sample_, {Use::amount, Use::date, Use::name, Use::group}))) {
      const auto alike = [&](std::size_t row) {
        return sample_.cell(row, column) == sample_.cell(spot_.row, column);
      };
      if (column == fact_.column || std::ranges::count_if(group->rows, alike) > 1 ||
          find_words(statement, sample_.cell(spot_.row, column)))
        continue;
      auto question =
          begun(Sort::multi_row, fmt::format("Of the {}, one fits this: \"{}\" What is its {}?",
                                             members(*group), statement, sample_.label(column)));
      question.expect = {{sample_.data.rows[spot_.row][column]}};
      question.explanation =
          fmt::format("{} Only row {} fits. {} Its {} is {}.", listing(*group), spot_.row + 1,
                      grounds(), sample_.label(column), sample_.cell(spot_.row, column));
      cite(question, spot_.row, column);
      for (const auto row : group->rows) cite(question, row, group->column);
      question.types.insert({"multi-hop", "logical"});
      return question;
    }
    return std::nullopt;
  }

  /// Asks about someone or something in a row that never names them.
  std::optional<Question> unanswerable() {
    const auto names = names_in(fact_.question);
    std::vector<std::size_t> rows(sample_.data.rows.size());
    std::iota(rows.begin(), rows.end(), 0);
    for (const auto row : writer_.dice.shuffled(rows)) {
      const auto is_named = [&](const std::string& name) { return sample_.mentions(row, name); };
      if (names.size() < 2 || std::ranges::any_of(names, is_named)) continue;
      const auto which = naming(row);
      if (!which) continue;
      return Question{
          .sort = Sort::unanswerable,
          .table = sample_.file,
          .text = fmt::format("For the {} {}: {}", writer_.noun.one, *which, fact_.question),
          .family = "the text does not say",
          .explanation =
              fmt::format("Row {} has none of the words {}.", row + 1, join(names, ", ")),
          .evidence = {{.row = static_cast<std::int64_t>(row + 1)}},
          .types = {"unanswerable", "filtering"},
          .model_labelled = {"question"}};
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::string condition(std::size_t row, std::size_t column) const {
    return fmt::format("whose {} is {}", sample_.label(column),
                       spoken(sample_.data.rows[row][column], sample_.data.columns[column].type));
  }

  /// Whether a question can name the column without giving the answer away.
  [[nodiscard]] bool may_name(std::size_t row, std::size_t column) const {
    return column != fact_.column && !find_words(condition(row, column), fact_.answer);
  }

  /// One or two conditions that only this row meets. Codes are the last resort.
  std::optional<std::string> naming(std::size_t row) {
    auto columns = writer_.dice.shuffled(columns_for(sample_, {Use::date, Use::group}));
    std::erase_if(columns, [&](std::size_t column) { return !may_name(row, column); });
    for (const auto column : columns)
      if (sample_.rows_like(row, column).size() == 1) return condition(row, column);
    for (const auto first : columns) {
      for (const auto second : columns) {
        const auto alike = [&](auto other) {
          return sample_.cell(other, second) == sample_.cell(row, second);
        };
        if (std::ranges::count_if(sample_.rows_like(row, first), alike) == 1)
          return condition(row, first) + " and " + condition(row, second);
      }
    }
    for (const auto column : columns_for(sample_, {Use::name, Use::amount}))
      if (may_name(row, column) && sample_.rows_like(row, column).size() == 1)
        return condition(row, column);
    return std::nullopt;
  }

  std::optional<Group> find_group(bool with_extreme) {
    for (const auto column : writer_.dice.shuffled(sample_.columns(Use::group))) {
      Group group{column, sample_.rows_like(spot_.row, column)};
      // Columns can choose among more rows than a reviewer would care to read.
      const auto most = with_extreme ? 4 * most_group_rows : most_group_rows;
      if (group.rows.size() < 2 || group.rows.size() > most || !may_name(spot_.row, column))
        continue;
      if (!with_extreme) return group;
      for (const auto by : writer_.dice.shuffled(columns_for(sample_, {Use::amount, Use::date}))) {
        group.by = by;
        group.extreme = extreme_of(spot_, group, by);
        if (!group.extreme.empty()) return group;
      }
    }
    return std::nullopt;
  }

  /// Whether the statement has the answer, most of the question, and little else.
  [[nodiscard]] bool restates(const std::string& statement) const {
    const auto said = content_of(statement);
    auto wanted = content_of(fact_.question + " " + fact_.answer);
    wanted.erase("many");
    const auto passage = content_of(fact_.passage);
    const auto is_new = [&](const auto& stem) {
      return !wanted.contains(stem) && !passage.contains(stem);
    };
    const auto is_lost = [&](const auto& stem) { return !said.contains(stem); };
    const auto numbers = find_numbers(fact_.question + " " + fact_.answer).size();
    return statement.ends_with('.') && find_numbers(statement).size() == numbers &&
           find_words(statement, fact_.answer) && std::ranges::none_of(said, is_new) &&
           std::ranges::count_if(wanted, is_lost) <= 1;
  }

  /// Whether each other row lacks the answer or a name of the question.
  [[nodiscard]] bool is_only_one(const Group& group) const {
    auto marks = names_in(fact_.question);
    marks.push_back(fact_.answer);
    return std::ranges::count_if(group.rows, [&](std::size_t row) {
             return std::ranges::all_of(
                 marks, [&](const auto& mark) { return sample_.mentions(row, mark); });
           }) == 1;
  }

  [[nodiscard]] std::string members(const Group& group) const {
    return writer_.noun.several + " " + condition(spot_.row, group.column);
  }

  [[nodiscard]] std::string listing(Group group) const {
    const auto which = members(group);
    for (auto& row : group.rows) ++row;
    return fmt::format("The {} are rows {}.", which, fmt::join(group.rows, ", "));
  }

  [[nodiscard]] std::string grounds() const {
    return fmt::format("Its {} says: \"{}\"", sample_.label(fact_.column), fact_.quote);
  }

  void cite(Question& question, std::size_t row, std::size_t column) const {
    question.evidence.push_back({.row = static_cast<std::int64_t>(row + 1),
                                 .column = sample_.name(column),
                                 .quote = sample_.cell(row, column)});
  }

  /// A number is expected as one, so that any way to write it counts.
  [[nodiscard]] Value expected() const {
    if (fact_.passage != fact_.quote) return sample_.data.rows[spot_.row][fact_.column];
    const auto numbers = find_numbers(fact_.answer);
    const bool is_number =
        numbers.size() == 1 && numbers[0].size == fact_.answer.size() && !numbers[0].ordinal;
    return is_number ? Value(numbers[0].value) : Value(fact_.answer);
  }

  [[nodiscard]] std::set<std::string> types_of_fact() const {
    static const std::map<std::string, std::vector<std::string>> cues = {
        {"numerical", {"how many", "how much"}},
        {"temporal", {"when", "how long", "before", "after", "next"}},
        {"causal", {"why", "cause", "reason", "purpose"}},
        {"spatial", {"where"}},
        {"comparison", {"more", "fewer", "less", "than"}},
        {"negative", {"not", "never", "without"}}};
    std::set<std::string> types = {"filtering"};
    for (const auto& [type, phrases] : cues)
      if (std::ranges::any_of(phrases, [&](const auto& cue) {
            return find_words(fact_.question, cue).has_value();
          }))
        types.insert(type);
    auto unsaid = content_of(fact_.question);
    for (const auto& stem : content_of(fact_.passage + " many much")) unsaid.erase(stem);
    if (unsaid.size() > 1) types.insert("implicit");
    return types;
  }

  [[nodiscard]] Question begun(Sort sort, std::string text) const {
    return {.sort = sort,
            .table = sample_.file,
            .text = std::move(text),
            .expect = {{expected()}},
            .evidence = {{.row = static_cast<std::int64_t>(spot_.row + 1),
                          .column = sample_.name(fact_.column),
                          .quote = fact_.quote}},
            .types = types_of_fact(),
            .model_labelled = {"question", "expect"},
            .fact_question = fact_.question,
            .fact_answer = fact_.answer};
  }

  Writer& writer_;
  const Sample& sample_;
  Spot spot_;
  const Fact& fact_;
};

std::string statement_of(Writer& writer, const Fact& fact) {
  const auto prompt =
      make_prompt("author/statement", {{"question", fact.question}, {"answer", fact.answer}});
  return writer.write({{.prompt = prompt,
                        .max_tokens = 40,
                        .stop = {"\n"},
                        .draft_source = fact.question + " " + fact.answer}})[0];
}

/// Each fact serves one answerable question, of the sort that is furthest behind.
void use_fact(Writer& writer, const Spot& spot, const Fact& fact,
              std::map<Sort, std::size_t>& wanted) {
  Composer composer(writer, spot, fact);
  const auto offer = [&](std::optional<Question> question) {
    if (!question) return false;
    const auto sort = question->sort;
    if (!writer.pool.offer(std::move(*question))) return false;
    --wanted[sort];
    return true;
  };
  if (wanted[Sort::unanswerable] > 0) offer(composer.unanswerable());
  if (wanted[Sort::multi_row] > 0 && 3 * wanted[Sort::multi_row] >= 2 * wanted[Sort::single_row]) {
    if (writer.dice.below(2) == 0 && offer(composer.through_text(statement_of(writer, fact))))
      return;
    if (offer(composer.through_columns())) return;
  }
  if (wanted[Sort::single_row] > 0 && offer(composer.single_row())) return;
  if (wanted[Sort::single_row] + wanted[Sort::multi_row] > 0)
    writer.pool.discard(sort_name(wanted[Sort::multi_row] > 0 ? Sort::multi_row : Sort::single_row),
                        "no columns single the row out");
}

}  // namespace

void add_semantic(Writer& writer, std::span<const Sample> samples,
                  std::map<Sort, std::size_t> wanted) {
  constexpr int most_rounds = 3;
  for (int round = 0; round < most_rounds; ++round) {
    const auto missing = wanted[Sort::single_row] + wanted[Sort::multi_row];
    if (missing == 0) return;
    const auto spots = draw_spots(samples, missing, writer.dice);
    for (const auto& fact : find_facts(writer, spots))
      use_fact(writer, spots[fact.spot], fact, wanted);
  }
}

}  // namespace rowsight::authoring
