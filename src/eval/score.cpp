#include "eval/score.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "eval/scorers/scorers.h"
#include "rowsight/error.h"
#include "util/text.h"

namespace rowsight {
namespace {

using Cells = std::vector<std::vector<Value>>;

/// The first `columns` cells of each row, in reading order and without NULLs.
Texts items(const Cells& rows, std::size_t columns = 1) {
  Texts texts;
  for (const auto& row : rows)
    for (std::size_t column = 0; column < std::min(columns, row.size()); ++column)
      if (!is_null(row[column])) texts.push_back(scored_text(row[column]));
  return texts;
}

std::size_t gold_width(const Gold& gold) { return gold.rows.empty() ? 1 : gold.rows[0].size(); }

Texts gold_spellings(const Gold& gold) {
  if (gold.scorer == "spellings") return items(gold.rows);
  return {join(items(gold.rows, gold_width(gold)), ", ")};
}

bool label_match(const Texts& predicted, const Texts& gold) {
  return predicted.size() == 1 && gold.size() == 1 && truth_in(predicted[0]) == truth_in(gold[0]);
}

double score_cells(const Gold& gold, const Cells& rows) {
  if (!gold.answerable) return 0;
  if (gold.scorer == "rows") return rows_match(rows, gold.rows, gold.ordered) ? 1 : 0;
  const auto predicted = items(rows);
  const auto expected = items(gold.rows);
  if (gold.scorer == "wikitq") return wikitq_match(predicted, expected, gold.canonical) ? 1 : 0;
  if (gold.scorer == "hitab") return hitab_match({predicted}, {expected}) ? 1 : 0;
  if (gold.scorer == "tabfact") return label_match(predicted, expected) ? 1 : 0;
  if (gold.scorer == "spellings") return spelling_match(join(predicted, ", "), expected) ? 1 : 0;

  const auto reply = tablebench_normalize(join(predicted, ", "));
  const auto wanted = tablebench_normalize(join(expected, ", "));
  if (gold.scorer == "tablebench-em") return tablebench_match(reply, wanted);
  if (gold.scorer == "tablebench-em10") return tablebench_match(reply, wanted, 10);
  if (gold.scorer == "tablebench-rouge") return rouge_l(reply, wanted, Stemming::off);
  throw Error(fmt::format("This release has no scorer '{}'; upgrade rowsight.", gold.scorer));
}

/// The answer's result, or its text if it has no result or the question asks for prose.
Cells predicted_cells(const Gold& gold, const Answer& answer) {
  if (answer.status == Status::unanswerable) return {};
  if (answer.result.columns.empty() || gold.scorer == "tablebench-rouge") return {{answer.text}};
  return answer.result.rows;
}

}  // namespace

std::string scored_text(const Value& cell) {
  if (const auto* truth = std::get_if<bool>(&cell)) return *truth ? "yes" : "no";
  if (const auto* real = std::get_if<double>(&cell)) {
    // 14 digits hide the noise of binary arithmetic; adding zero drops the sign of -0.
    return *real == std::trunc(*real) ? fmt::format("{:.0f}", *real + 0.0)
                                      : fmt::format("{:.14g}", *real);
  }
  auto text = to_text(cell);
  if (std::holds_alternative<Decimal>(cell) && text.find('.') != std::string::npos) {
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
  }
  return text;
}

double score(const Gold& gold, const Answer& answer) {
  if (!gold.answerable) return answer.status == Status::answered ? 0 : 1;
  if (answer.status == Status::unanswerable) return 0;
  return score_cells(gold, predicted_cells(gold, answer));
}

double score(const Gold& gold, const Rows& result) { return score_cells(gold, result.rows); }

Overlap overlap(const Gold& gold, const Answer& answer) {
  if (!gold.answerable) {
    const auto declined = score(gold, answer);
    return {declined, declined, declined};
  }
  const auto predicted = predicted_text(gold, answer);
  const auto plain = exact_match_form(predicted);
  Overlap best;
  for (const auto& spelling : gold_spellings(gold)) {
    const auto wanted = exact_match_form(spelling);
    if (plain == wanted && !predicted.empty()) best.exact = 1;
    best.bleu = std::max(best.bleu, sentence_bleu(plain, wanted));
    best.rouge_l = std::max(best.rouge_l, rouge_l(predicted, spelling, Stemming::on));
  }
  return best;
}

std::string predicted_text(const Gold& gold, const Answer& answer) {
  return join(items(predicted_cells(gold, answer), gold_width(gold)), ", ");
}

std::string gold_text(const Gold& gold) {
  return gold.answerable ? join(gold_spellings(gold), " or ") : "(unanswerable)";
}

}  // namespace rowsight
