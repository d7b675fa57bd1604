#include "eval/dataset.h"

#include <set>

#include "eval/fixtures.h"
#include "rowsight/eval.h"

namespace rowsight {
namespace {

using testing::ElementsAre;
using Texts = std::vector<std::string>;

Grid grid_of(const Item& item) { return std::get<Grid>(item.sources().at(0)); }

class Datasets : public InFolder {
 protected:
  Dataset load(const std::string& spec, bool raw = false) {
    return load_dataset(at(spec).string(), control, raw);
  }
};

TEST_F(Datasets, WikiTq) {
  const std::string names = "id\tutterance\tcontext\ttargetValue\n";
  put("w/data/random-split-1-dev.tsv", names + "q1\twhich?\tcsv/1.csv\ta\\pb|c\\\\n\n");
  put("w/data/random-split-1-train.tsv",
      names + "q2\twhen?\tcsv/1.csv\tMay 3, 1990|1,200 km|2nd|7 June|a dozen\n");
  put("w/tagged/data/x.tagged", "id\ttargetCanon\nq1\t1.0|2.0\n");
  put("w/misc/table-metadata.tsv",
      "contextId\ttitle\theaders\tcaption\ncsv/1.csv\tOban\tFleet\t\n");
  put("w/csv/1.tsv", "Ship\tHome\\nport\n\"Tern\tWick\u00a0Bay\nSkua\n");

  const auto dev = load("w");
  EXPECT_EQ(dev.name, "wikitq:dev");
  const auto& item = dev.items.at(0);
  EXPECT_EQ(gold_text(item.gold), "a|b, c\\n");
  EXPECT_THAT(item.gold.canonical, ElementsAre("1.0", "2.0"));
  const auto grid = grid_of(item);
  EXPECT_EQ(grid.caption, "Oban: Fleet");
  EXPECT_THAT(grid.header, ElementsAre("Ship", "Home\nport"));
  EXPECT_THAT(grid.rows, ElementsAre(Texts{"\"Tern", "Wick Bay"}, Texts{"Skua", ""}));

  EXPECT_THAT(load("w:train").items.at(0).gold.canonical,
              ElementsAre("1990-05-03", "1200", "2", "xxxx-06-07", "a dozen"));
  EXPECT_EQ(load("w/data/random-split-1-train.tsv").name, "wikitq:train");
  EXPECT_THAT([&] { load("w:test"); }, Refuses("no split 'test'; it has dev, train"));
}

TEST_F(Datasets, TabFact) {
  put("f/tokenized_data/test_examples.json",
      R"({"a.csv": [["x be 1", "x be 2"], [1, 0], "xs"], "b.csv": [["y"], [1], "ys"]})");
  put("f/data/simple_ids.json", R"(["a.csv"])");
  put("f/data/small_test_id.json", R"(["b.csv"])");
  put("f/data/all_csv/a.csv", "x#y , z\r\n1#\"2");

  const auto items = load("f:test").items;
  ASSERT_EQ(items.size(), 3);
  EXPECT_EQ(items[1].question, "True or false: x be 2");
  EXPECT_EQ(gold_text(items[1].gold), "no");
  EXPECT_EQ(items[1].kind + items[2].kind, "simplecomplex");
  EXPECT_EQ(grid_of(items[0]).caption, "xs");
  EXPECT_THAT(grid_of(items[0]).rows, ElementsAre(Texts{"1", "\"2"}));
  EXPECT_EQ(load("f:small-test").items.at(0).id, "b.csv#0");
}

std::string node(int row, int column, const std::string& children = "") {
  return R"({"row_index":)" + std::to_string(row) + R"(,"column_index":)" + std::to_string(column) +
         R"(,"children":[)" + children + "]}";
}

TEST_F(Datasets, HiTab) {
  put("h/data/dev_samples.jsonl",
      R"({"id": "q", "table_id": "7", "question": "?", "answer": [4.0], "aggregation": ["sum"]})");
  put("h/data/tables/raw/7.json",
      R"({"title": "catch", "top_header_rows_num": 3, "left_header_columns_num": 1, "texts": [
        ["port", "2020", "", "all"], ["", "cod", "hake", ""], ["", "tonnes", "", ""],
        ["north", "3", "4", "7"], ["wick", "1", "2", "3"], ["south", "", "", ""],
        ["looe", "5", "6", "11"], ["note"]], "merged_regions": [
        {"first_row": 7, "last_row": 7, "first_column": 0, "last_column": 3},
        {"first_row": 2, "last_row": 2, "first_column": 1, "last_column": 9}], "top_root": )" +
          node(-1, -1, node(0, 1, node(1, 1) + "," + node(1, 2)) + "," + node(0, 3)) +
          R"(, "left_root": )" +
          node(-1, -1, node(2, 1, node(3, 0, node(4, 0)) + "," + node(5, 0, node(6, 0)))) + "}");

  const auto item = load("h").items.at(0);
  EXPECT_EQ(item.kind, "sum");
  const auto flat = grid_of(item);
  EXPECT_THAT(flat.header,
              ElementsAre("category", "subcategory", "port", "2020 cod", "2020 hake", "all"));
  EXPECT_THAT(flat.rows, ElementsAre(Texts{"tonnes", "", "north", "3", "4", "7"},
                                     Texts{"tonnes", "north", "wick", "1", "2", "3"},
                                     Texts{"tonnes", "south", "looe", "5", "6", "11"},
                                     Texts{"", "", "note", "", "", ""}));
  EXPECT_EQ(grid_of(load("h", true).items.at(0)).rows.at(1),
            (Texts{"", "tonnes", "tonnes", "tonnes"}));
}

TEST_F(Datasets, TableBench) {
  const auto line = [](const std::string& type, const std::string& subtype,
                       const std::string& table) {
    return R"({"id": "q", "question": "?", "answer": "1", "qtype": ")" + type +
           R"(", "qsubtype": ")" + subtype + R"(", "table": )" + table + "}\n";
  };
  const std::string table = R"({"columns": ["a", "b"], "data": [[1.5, null]]})";
  put("b/TableBench.jsonl",
      line("FactChecking", "MatchBased", table) + line("Visualization", "ChartGeneration", table) +
          line("DataAnalysis", "TrendForecasting", R"("{\"columns\": [\"a\"], \"data\": [[2]]}")"));
  const auto items = load("b").items;
  ASSERT_EQ(items.size(), 2);
  EXPECT_THAT(grid_of(items[0]).rows, ElementsAre(Texts{"1.5", ""}));
  EXPECT_EQ(items[1].id, "q#2");
  EXPECT_EQ(items[1].gold.scorer, "tablebench-em10");
  EXPECT_THAT(grid_of(items[1]).rows, ElementsAre(Texts{"2"}));
}

TEST_F(Datasets, OwnQuestions) {
  put("mine/a.csv", "x\n1\n");
  put("mine/questions.jsonl",
      "\xEF\xBB\xBF"
      R"({"table": "a.csv", "question": "?", "expect": [[1, "b"]], "labels": {"hops": 2}})"
      "\r\n\r\n"
      R"({"id": 7, "tables": ["a.csv"], "question": "?", "answers": ["one", 1]})"
      "\n"
      R"({"table": "a.csv", "question": "?", "answerable": false})");
  const auto [name, items] = load("mine/");
  EXPECT_EQ(name, "mine");
  ASSERT_EQ(items.size(), 3);
  EXPECT_EQ(items[0].labels.at("hops"), "2");
  EXPECT_EQ(std::get<std::string>(items[0].sources().at(0)), at("mine/a.csv"));
  EXPECT_EQ(items[1].id, "7");
  EXPECT_EQ(gold_text(items[1].gold), "one or 1");
  EXPECT_FALSE(items[2].gold.answerable);
}

TEST_F(Datasets, AFaultyLineIsNamed) {
  put("a.csv", "x\n1\n");
  const std::string good = R"({"id": "q", "table": "a.csv", "question": "?", "expect": [[1]]})";
  const std::map<std::string, std::string> faults = {
      {"{oops", "one JSON object"},
      {good, "the id 'q' too"},
      {R"({"table": "a.csv", "expect": [[1]]})", "'question' not found"},
      {R"({"table": "a.csv", "question": "?"})", "give \"expect\""},
      {R"({"table": "b.csv", "question": "?", "expect": [[1]]})", "no table 'b.csv'"},
      {R"({"table": "a.csv", "question": "?", "expect": [[1], [1, 2]]})", "equally long"},
      {R"({"version": 2})", "later release"}};
  for (const auto& [line, message] : faults) {
    put("q.jsonl", (good + "\n").append(line));
    EXPECT_THAT([&] { load("q.jsonl"); }, AllOf(Refuses("line 2 of"), Refuses(message)));
  }
  EXPECT_THAT([&] { load("absent"); }, Refuses("one of hitab, tabfact, tablebench, wikitq"));
  EXPECT_THAT([&] { load(""); }, Refuses("holds neither"));
}

TEST_F(Datasets, EveryPublicSampleLoadsAndItsGoldIsRight) {
  if (!std::filesystem::exists(shared_data)) GTEST_SKIP();
  const std::map<std::string, std::size_t> sizes = {{"wikitq", 600},     {"tabfact", 600},
                                                    {"hitab", 400},      {"tablebench", 447},
                                                    {"longtables", 120}, {"everyday", 150}};
  for (const auto& [name, size] : sizes) {
    const auto items = load_dataset((shared_data / name).string(), control).items;
    EXPECT_EQ(items.size(), size);
    for (const auto& item : items) {
      const auto source = item.sources().at(0);
      if (const auto* grid = std::get_if<Grid>(&source)) {
        EXPECT_FALSE(grid->rows.empty()) << item.id;
      }
      Rows own{.rows = item.gold.rows};
      if (item.gold.scorer == "spellings" && item.gold.answerable) own.rows.resize(1);
      EXPECT_EQ(score(item.gold, own), item.gold.answerable ? 1 : 0) << item.id;
    }
  }
}

std::set<int> selected(const Selection& selection) {
  std::vector<Item> items;
  items.reserve(20);
  for (int i = 0; i < 20; ++i)
    items.push_back({.id = std::to_string(i), .tables = {i < 5 ? "sea/a.csv" : "land/b.csv"}});
  std::set<int> ids;
  for (const auto& item : select_items(items, selection)) ids.insert(std::stoi(item.id));
  return ids;
}

TEST(Selection, FiltersByLineAndPattern) {
  EXPECT_THAT(selected({.every = 2, .offset = 1, .only = {"sea/*", "19"}}), ElementsAre(1, 3, 19));
  EXPECT_THAT(selected({.exclude = {"*b.csv", "[0-2]"}}), ElementsAre(3, 4));
  EXPECT_THAT([] { selected({.every = 2, .offset = 2}); }, Refuses("--offset"));
}

TEST(Selection, LaterPartsOfAShuffleAreDisjoint) {
  auto parts = selected({.seed = 3, .sample = 6});
  parts.merge(selected({.seed = 3, .skip = 6, .sample = 4}));
  EXPECT_EQ(parts, selected({.seed = 3, .sample = 10}));
  EXPECT_NE(parts, selected({.seed = 4, .sample = 10}));
  parts.merge(selected({.seed = 3, .skip = 10}));
  EXPECT_EQ(parts.size(), 20);
}

TEST(Selection, ASeedMeansTheSameInEveryRelease) {
  EXPECT_THAT(selected({.seed = 1, .sample = 3}), ElementsAre(4, 7, 11));
}

}  // namespace
}  // namespace rowsight
