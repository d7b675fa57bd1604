#include "methods/open/open.h"

#include "query/fixture.h"
#include "support/scripted_model.h"
#include "util/number.h"

namespace rowsight {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Every filter passes the texts that say "bad", and every extraction gives the word after "room".
class CommentReader : public WordReader {
 public:
  std::vector<std::optional<Reading>> recall(const ReadTask& task,
                                             std::span<const std::string> texts) override {
    return WordReader::recall(reworded(task), texts);
  }
  std::vector<Reading> read(const ReadTask& task, std::span<const std::string> texts,
                            Control& control) override {
    return WordReader::read(reworded(task), texts, control);
  }

 private:
  static ReadTask reworded(ReadTask task) {
    task.question = task.kind == ReadKind::filter ? "bad" : "room";
    return task;
  }
};

struct Asker {
  explicit Asker(const Grid& grid) : bench({grid}), profile(make_profile(bench.catalog)) {}

  std::optional<Answer> try_ask(const std::string& question) {
    MethodContext context{bench.catalog, profile, bench.runner, reader, model, bench.control};
    return answer_open_question(context, question);
  }

  /// Also checks that the answer's SQL gives its rows.
  Answer ask(const std::string& question) {
    auto answer =
        try_ask(question).value_or(Answer{.status = Status::unanswerable, .text = "not open"});
    if (answer.status == Status::unanswerable) return answer;
    EXPECT_EQ(bench.runner.run(answer.sql, reader, {}, bench.control).result.rows,
              answer.result.rows);
    EXPECT_THAT(answer.reading, Not(IsEmpty()));
    return answer;
  }

  /// The cells of the new column.
  std::vector<std::string> added(const std::string& question) {
    const auto answer = ask(question);
    EXPECT_EQ(answer.status, Status::answered) << question << ": " << answer.text;
    std::vector<std::string> cells;
    for (const auto& row : answer.result.rows) {
      EXPECT_EQ(row.size(), profile.tables[0].columns.size() + 1);
      cells.push_back(to_text(row.back()));
    }
    return cells;
  }

  Bench bench;
  Profile profile;
  CommentReader reader;
  ScriptedModel model;
};

std::vector<std::string> lines_of(const Answer& answer) {
  std::vector<std::string> lines;
  for (const auto& row : answer.result.rows) {
    std::vector<std::string> cells;
    cells.reserve(row.size());
    for (const auto& cell : row) cells.push_back(to_text(cell));
    lines.push_back(join(cells, "|"));
  }
  return lines;
}

void expect_only_result_numbers(const Answer& answer) {
  std::set<double> known;
  for (const auto& number : find_numbers(join(lines_of(answer), " | "))) known.insert(number.value);
  for (const auto& number : find_numbers(answer.text))
    EXPECT_THAT(known, Contains(number.value)) << answer.text;
}

Grid comments() {
  return {.name = "stays",
          .header = {"hotel", "comment"},
          .rows = {{"Astra", "The noise from the street was bad all night long"},
                   {"Astra", "We had a bad time with the noise in room 12"},
                   {"Birch", "The breakfast was bad and there was too little of it"},
                   {"Birch", "A bad smell hung about in room 7 for days"},
                   {"Birch", "The breakfast was a delight on each of the mornings"},
                   {"Birch", "There was bad noise from the lift next to our bed"}}};
}

/// Each month of 2023 and half of January 2024. The North's sales grow, and the South's swing.
Grid sales() {
  Grid grid{.name = "orders", .header = {"day", "region", "sales", "price"}};
  for (int month = 1; month <= 13; ++month)
    for (int day = 1; day <= (month == 13 ? 13 : 28); day += 3) {
      const auto date = fmt::format("{}-{:02}-{:02}", 2023 + month / 13, (month - 1) % 12 + 1, day);
      grid.rows.push_back({date, "North", std::to_string(10 * month), "5"});
      grid.rows.push_back({date, "South", std::to_string(month % 2 == 0 ? 20 : 60), "5"});
    }
  return grid;
}

Grid people() {
  return {
      .name = "people",
      .header = {"Full Name", "email", "joined", "left on", "price", "quantity", "height"},
      .rows = {
          {"Ada King", "ada@Example.org", "2024-03-05", "2024-03-08", "4", "2", "170 (est.)"},
          {"Okoye, Ben", "ben@mail.test", "2023-11-20", "2023-11-21", "9", "0", "181 (doctor)"},
          {"Dr. Cas van der Berg Jr.", "none", "2022-01-01", "2022-02-01", "3", "3", "165 (own)"}}};
}

TEST(OpenQuestions, LeaveOrdinaryQuestionsAloneWithoutUsingTheModel) {
  Asker asker(
      {.name = "films",
       .header = {"title", "topic", "year", "takings", "review"},
       .rows = {{"Red Flags", "war", "2001", "5", "A long film that never quite finds its feet"},
                {"Over Time", "love", "2002", "6", "A short film that is over much too soon"},
                {"Harbour", "war", "2003", "7", "A quiet film that stays in the mind for days"}}});
  for (const auto* question :
       {"How many reviews complain about the length?", "What are the most common topics?",
        "takings of Over Time", "Add up the takings column",
        "What is the main complaint in the latest review?", "Describe Harbour",
        "Summarise takings by topic", "Which topic is trending?",
        "Did takings increase from 2001 to 2002?"})
    EXPECT_FALSE(asker.try_ask(question)) << question;
  EXPECT_THAT(asker.model.prompts, IsEmpty());
}

TEST(Themes, AreCountedOverTheRowsThatTakeTheStance) {
  Asker asker(comments());
  asker.model.reply = [](auto&) {
    return "1. Noise; breakfast; noise; parking; 40 rooms too cold 2";
  };
  const auto answer = asker.ask("What do people complain about?");
  EXPECT_THAT(lines_of(answer), ElementsAre("noise|3|We had a bad time with the noise in room 12",
                                            HasSubstr("breakfast|1|The breakfast was bad"),
                                            HasSubstr("other|1|A bad smell")));
  EXPECT_EQ(answer.status, Status::answered);
  EXPECT_THAT(answer.evidence, Not(IsEmpty()));
  EXPECT_THAT(asker.model.prompts.at(0), Not(HasSubstr("a delight")));
  expect_only_result_numbers(answer);
  EXPECT_THAT(lines_of(asker.ask("top 1 complaints")), ElementsAre(HasSubstr("noise|3")));
  EXPECT_THAT(lines_of(asker.ask("main topics for Birch")), Contains(HasSubstr("breakfast|2")));
  EXPECT_THAT(asker.ask("What do guests dislike about the lift?").sql, HasSubstr("about lift?"));
}

TEST(Themes, AreNotFirmWhenTheyFitFewTextsOrTheModelNamesNone) {
  Asker asker(comments());
  EXPECT_EQ(asker.ask("What are the main themes?").status, Status::unanswerable);
  asker.model.reply = [](auto&) { return "parking; lift"; };
  EXPECT_EQ(asker.ask("What are the main themes?").status, Status::unsure);
}

TEST(Summary, CoversTheRowsThatTheQuestionPicks) {
  const auto answer = Asker(comments()).ask("Summarise the comments for Astra");
  EXPECT_THAT(answer.text, HasSubstr("from the street"));
  EXPECT_THAT(answer.text, Not(HasSubstr("breakfast")));
}

TEST(NewColumn, IsComputedWhereThatIsExact) {
  Asker asker(people());
  EXPECT_THAT(asker.added("Add a column with the surname"),
              ElementsAre("King", "Okoye", "van der Berg"));
  EXPECT_THAT(asker.added("add a first name column"), ElementsAre("Ada", "Ben", "Cas"));
  EXPECT_THAT(asker.added("Extract the email domain into a new column"),
              ElementsAre("example.org", "mail.test", ""));
  EXPECT_THAT(asker.added("add a column with the year they joined"),
              ElementsAre("2024", "2023", "2022"));
  EXPECT_THAT(asker.added("add a column for the days between joined and left on"),
              ElementsAre("3", "1", "31"));
  EXPECT_THAT(asker.added("create a column for price times quantity"), ElementsAre("8", "0", "9"));
  EXPECT_THAT(asker.added("add a column with price divided by quantity"),
              ElementsAre("2", "", "1"));
  EXPECT_THAT(asker.added("new column score = (price + 1) * quantity"),
              ElementsAre("10", "0", "12"));
  EXPECT_THAT(asker.added("add a column with the cost, which is price times quantity plus 1"),
              ElementsAre("9", "1", "10"));
  EXPECT_THAT(asker.added("add a column with 50% of the price"), ElementsAre("2", "4.5", "1.5"));
  EXPECT_THAT(asker.added("add a column with the number in height"),
              ElementsAre("170", "181", "165"));
  EXPECT_THAT(asker.added("add a column saying whether the price is over 3"),
              ElementsAre("true", "true", "false"));
  EXPECT_THAT(asker.model.prompts, IsEmpty());
}

TEST(NewColumn, TakesOperandsByTheirNamesAlone) {
  Asker asker(
      {.name = "lines", .header = {"unit_price", "list_price", "qty"}, .rows = {{"5", "7", "2"}}});
  EXPECT_THAT(asker.added("Add a column total = unit_price * qty"), ElementsAre("10"));
  EXPECT_THAT(asker.added("Add a column with list price times quantity minus 1"),
              ElementsAre("13"));
  EXPECT_EQ(asker.ask("Add a column with price times qty").status, Status::unanswerable);
}

TEST(NewColumn, TakesTheGivenNameButNeverAnExistingOne) {
  Asker asker(people());
  const auto name = [&](const char* question) {
    return asker.ask(question).result.columns.at(7).name;
  };
  EXPECT_EQ(name("Add a column with the surname"), "surname");
  EXPECT_EQ(name("Add a column called Family Name with the surname"), "Family Name");
  EXPECT_EQ(name("Add a column named price with price * 2"), "price_new");
}

TEST(NewColumn, IsReadFromTextOrDeclined) {
  Asker asker(comments());
  EXPECT_THAT(asker.added("Add a column with the room"), ElementsAre("", "12", "", "7", "", ""));
  EXPECT_THAT(asker.added("add a column for whether the guest was upset"),
              ElementsAre("true", "true", "true", "true", "false", "true"));
  EXPECT_THAT(asker.added("Label each comment as noise, breakfast or misc"),
              ElementsAre("noise", "noise", "breakfast", "misc", "breakfast", "noise"));
  EXPECT_EQ(Asker(people()).ask("Add a column with the shoe size").status, Status::unanswerable);
}

TEST(Trend, FollowsTheMeasureAndLeavesOutAnIncompletePeriod) {
  const auto answer = Asker(sales()).ask("How are sales trending in the North?");
  EXPECT_EQ(answer.text,
            "The total of sales is rising, from 100 in 2023-01 to 1200 in 2023-12. "
            "This leaves out 2024-01, which the dates cover only in part.");
  EXPECT_EQ(answer.status, Status::answered);
  EXPECT_EQ(lines_of(answer).back(), "2024-01|650");
  expect_only_result_numbers(answer);
}

TEST(Trend, CallsNoiseAndFlatnessByTheirNames) {
  Asker asker(sales());
  EXPECT_THAT(asker.ask("Are sales in the South going up?").text, HasSubstr("no clear trend"));
  EXPECT_THAT(asker.ask("price over time").text, HasSubstr("The average of price is flat, at 5."));
  EXPECT_THAT(asker.ask("Are orders increasing?").text,
              HasSubstr("The number of rows is flat, at 20."));
  EXPECT_THAT(asker.ask("sales trend by region").text, HasSubstr("for North is rising"));
  EXPECT_THAT(lines_of(asker.ask("quarterly sales trend in 2023")),
              ElementsAre("2023-Q1|2000", "2023-Q2|2500", "2023-Q3|3800", "2023-Q4|4300"));
}

TEST(Trend, TakesRevenueToBePriceTimesQuantity) {
  Asker asker(
      {.name = "orders",
       .header = {"month", "shipping cost", "unit price", "qty"},
       .rows = {
           {"2024-01", "1", "5", "2"}, {"2024-02", "1", "5", "4"}, {"2024-03", "1", "5", "6"}}});
  EXPECT_THAT(lines_of(asker.ask("How is revenue trending?")),
              ElementsAre("2024-01|10", "2024-02|20", "2024-03|30"));
  EXPECT_THAT(lines_of(asker.ask("How did sales develop over the last two months?")),
              ElementsAre("2024-02|20", "2024-03|30"));
}

TEST(Trend, NeedsDatesAndTheMeasure) {
  EXPECT_THAT(Asker(comments()).ask("What is the trend?").text,
              HasSubstr("needs a column of dates"));
  EXPECT_EQ(Asker(sales()).ask("How is humidity trending?").status, Status::unanswerable);
}

Grid parcels() {
  Grid grid{.name = "parcels", .header = {"id", "city", "weight"}};
  for (int id = 1; id <= 60; ++id)
    grid.rows.push_back(
        {std::to_string(id), id % 2 == 0 ? "Lisbon" : "Oslo", std::to_string(20 + id % 11)});
  return grid;
}

TEST(Unusual, FindsEachPlantedFault) {
  auto grid = parcels();
  grid.rows[4][2] = "950";
  grid.rows[9][2] = "";
  grid.rows[11][1] = "Lisbno";
  grid.rows[20][1] = "Quito";
  grid.rows.push_back(grid.rows[0]);
  Asker asker(grid);
  const auto answer = asker.ask("Anything unusual?");
  EXPECT_THAT(lines_of(answer),
              ElementsAre("repeated identifier|id|1|2|", "other spelling|city|Lisbno|1|Lisbon",
                          "rare value|city|Quito|1|Oslo", "unusually high|weight|950|1|24",
                          "blank|weight||1|", "duplicate row||1, Oslo, 21|2|"));
  EXPECT_THAT(answer.evidence, Contains(testing::Field(&Evidence::row, 5)));
  expect_only_result_numbers(answer);
  EXPECT_THAT(lines_of(asker.ask("outliers in weight")),
              ElementsAre(HasSubstr("950"), HasSubstr("blank")));
}

TEST(Unusual, SaysWhenNothingStandsOut) {
  const auto answer = Asker(parcels()).ask("Does anything look odd in this data?");
  EXPECT_EQ(answer.text, "Nothing stands out.");
  EXPECT_EQ(answer.status, Status::answered);
}

TEST(Overview, IsNotMisledByColumnsNamedLikeItsOwn) {
  Asker asker({.name = "odd", .header = {"rows", "column", "role"}, .rows = {{"1", "a", "b"}}});
  EXPECT_EQ(asker.ask("Describe this table").result.rows.size(), 3);
}

TEST(Overview, DescribesEachColumn) {
  Asker asker(parcels());
  for (const auto* question :
       {"What is in this table?", "summarise this data", "Give me an overview"}) {
    const auto answer = asker.ask(question);
    EXPECT_EQ(answer.text, "60 rows of parcels, with id, city, weight. weight runs from 20 to 30.");
    EXPECT_THAT(lines_of(answer), Contains("city|category|60|0|2|||Lisbon"));
  }
}

}  // namespace
}  // namespace rowsight
