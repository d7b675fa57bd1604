#include <random>

#include "query/fixture.h"

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long queries are split over lines.
namespace rowsight {
namespace {

/// Each ai_* call, and the column that holds what the `WordReader` will say.
const std::map<std::string, std::string> precomputed = {
    {"ai_filter(body, 'red')", "is_red"},
    {"ai_filter(body, 'big')", "is_big"},
    {"ai_number(body, 'costs')", "cost::DOUBLE"},
    {"ai_classify(body, ['big', 'red', 'other'])", "kind"}};

class Dice {
 public:
  int below(std::size_t count) { return static_cast<int>(engine_() % count); }
  std::string one_of(const std::vector<std::string>& options) {
    return options[below(options.size())];
  }

 private:
  std::mt19937 engine_{7};  // NOLINT(bugprone-random-generator-seed)
};

/// With repeated texts, NULL texts, and texts that name no cost.
Grid random_notes(Dice& dice) {
  Grid notes{.name = "notes", .header = {"id", "shop", "body", "is_red", "is_big", "cost", "kind"}};
  for (int id = 1; id <= 60; ++id) {
    const bool red = dice.below(2) == 0;
    const bool big = dice.below(3) == 0;
    const auto cost = dice.below(4) == 0 ? "" : std::to_string(dice.below(9));
    auto& row = notes.rows.emplace_back(
        std::vector<std::string>{std::to_string(id), std::to_string(dice.below(12)),
                                 fmt::format("it{}{}{}", red ? " red" : "", big ? " big" : "",
                                             cost.empty() ? "" : " costs " + cost),
                                 red ? "true" : "false", big ? "true" : "false", cost,
                                 big   ? "big"
                                 : red ? "red"
                                       : "other"});
    if (dice.below(8) == 0) std::fill(row.begin() + 2, row.end(), "");
  }
  return notes;
}

std::string random_condition(Dice& dice, int depth) {
  if (depth == 0 || dice.below(4) == 0) {
    return dice.one_of(
        {"ai_filter(body, 'red')", "ai_filter(body, 'big')", "ai_number(body, 'costs') > 3",
         "ai_classify(body, ['big', 'red', 'other']) = 'red'", "ai_number(body, 'costs') IS NULL",
         "id % 3 = 0", "id > 20", "nullif(id % 4, 0) = 1"});
  }
  const auto form =
      dice.one_of({"({} AND {})", "({} AND {})", "({} OR {})", "NOT ({} AND {})", "NOT ({} OR {})",
                   "coalesce({}, {})", "CASE WHEN {} THEN id < 40 ELSE {} END"});
  const auto first = random_condition(dice, depth - 1);
  return fmt::format(fmt::runtime(form), first, random_condition(dice, depth - 1));
}

const std::vector<std::string> shapes = {
    "SELECT count(*) FROM t WHERE {0}",
    "SELECT id, {0} FROM t WHERE {1}",
    "SELECT id, {0} FROM t WHERE {1} LIMIT 4",
    "SELECT id, {0} FROM t WHERE {1} ORDER BY shop DESC, id LIMIT 3 OFFSET 2",
    "SELECT id, {0} AS hit FROM t WHERE {1} ORDER BY hit, id LIMIT 5",
    "SELECT {0}, count(*), sum(ai_number(body, 'costs')) FILTER ({1}) FROM t GROUP BY 1 ORDER BY 1",
    "SELECT shop % 3, {0}, -id FROM t WHERE {1} ORDER BY ALL LIMIT 4",
    "SELECT shop, -id FROM t WHERE {0} ORDER BY ALL DESC LIMIT 4",
    "SELECT * FROM shops JOIN t USING (shop) WHERE {0} ORDER BY 3 DESC LIMIT 4",
    "SELECT DISTINCT shop FROM t WHERE {0} ORDER BY 1 LIMIT 3",
    "SELECT * FROM t JOIN shops USING (shop) WHERE {0} AND city = 'Oslo' ORDER BY id",
    "SELECT id, s.shop FROM t JOIN shops s ON s.shop < t.shop AND {0} ORDER BY id % 7 + s.shop, 1, "
    "2 LIMIT 6",
    "SELECT id, s.shop FROM shops s LEFT JOIN t ON s.shop = t.shop AND {0} ORDER BY 2, 1 LIMIT 9",
    "SELECT id, city FROM t LEFT JOIN shops USING (shop) WHERE {0} ORDER BY city DESC, id LIMIT 7",
    "SELECT id, city FROM (FROM t WHERE {0}) FULL JOIN shops USING (shop) WHERE {1} ORDER BY ALL",
    "SELECT shop FROM shops ANTI JOIN (FROM t WHERE {0}) USING (shop) ORDER BY 1 LIMIT 4",
    "SELECT id FROM (FROM t WHERE {0} ORDER BY id DESC LIMIT 12) WHERE {1} LIMIT 3",
    "SELECT id, n FROM (SELECT *, row_number() OVER (ORDER BY id) AS n FROM t WHERE {0}) WHERE {1} "
    "ORDER BY id LIMIT 5",
    "WITH r AS (SELECT id, shop, {0} AS hit FROM t WHERE {1}) SELECT count(*) FROM r a JOIN r b "
    "USING (shop) WHERE a.hit AND b.id < 30",
    "SELECT shop FROM shops WHERE shop > 2 AND shop IN (SELECT shop FROM t WHERE {0}) ORDER BY 1",
    "SELECT shop FROM shops WHERE shop > 2 AND shop NOT IN (SELECT shop FROM t WHERE {0}) ORDER BY "
    "1",
    "SELECT EXISTS (FROM t WHERE {0} AND t.shop = s.shop), EXISTS (FROM t WHERE {1}) FROM shops s "
    "ORDER BY shop",
    "SELECT (SELECT id FROM t WHERE {0} AND t.shop = s.shop ORDER BY id LIMIT 1) FROM shops s "
    "ORDER BY shop",
    "SELECT id FROM t WHERE {0} UNION ALL (SELECT id FROM t WHERE {1} LIMIT 2) ORDER BY 1"};

TEST(Equivalence, ReadingGivesWhatAPrecomputedColumnGives) {
  Dice dice;
  Bench bench({random_notes(dice), notes_and_shops(1)[1]});
  const auto rounds =
      environment("ROWSIGHT_ROUNDS").empty() ? 5 : std::stoul(environment("ROWSIGHT_ROUNDS"));
  for (std::size_t i = 0; i < rounds * shapes.size(); ++i) {
    const auto first = random_condition(dice, 2);
    const auto sql =
        fmt::format(fmt::runtime(shapes[i % shapes.size()]), first, random_condition(dice, 2));
    auto plain = sql;
    for (const auto& [call, column] : precomputed) plain = replace_all(plain, call, column);
    bench.reader = {};
    ASSERT_EQ(bench.run(sql).result.rows, bench.catalog.database->query(plain).rows) << sql;
  }
}

}  // namespace
}  // namespace rowsight
// NOLINTEND(bugprone-suspicious-missing-comma)
