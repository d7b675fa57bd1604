#include "profile/profile.h"

#include <rapidcheck.h>

#include "query/fixture.h"

namespace rowsight {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string> texts(const std::vector<Word>& words) {
  std::vector<std::string> all;
  all.reserve(words.size());
  for (const auto& word : words) all.push_back(word.text);
  return all;
}

double alike(const char* a, const char* b) { return likeness(words_of(a)[0], words_of(b)[0]); }

TEST(Words, NumbersKeepTheirMarksAndLettersLoseTheirAccents) {
  EXPECT_THAT(texts(words_of("São Paulo: 1,234.5 km, 7pm")),
              ElementsAre("sao", "paulo", "1,234.5", "km", "7", "pm"));
  EXPECT_THAT(texts(words_of_name("unitPrice_EUR")), ElementsAre("unit", "price", "eur"));
}

TEST(Words, FormsAndTyposAreAlikeButOtherWordsAreNot) {
  EXPECT_EQ(alike("cities", "city"), 1);
  EXPECT_EQ(alike("paid", "payment"), 1);
  EXPECT_GT(alike("adress", "address"), 0.8);
  EXPECT_EQ(alike("matches", "march"), 0);
  EXPECT_EQ(alike("2019", "2018"), 0);
}

TEST(Words, OffsetsLieInsideAnyText) {
  EXPECT_TRUE(rc::check([](const std::string& text) {
    std::size_t previous = 0;
    for (const auto& word : words_of(text)) {
      RC_ASSERT(previous <= word.begin && word.begin < word.end && word.end <= text.size());
      previous = word.end;
    }
  }));
}

TEST(Macros, TakeValuesOutOfText) {
  Bench bench(notes_and_shops(1));
  EXPECT_EQ(bench.text("SELECT number_in('14,379 ft'), number_in('−3.5'), number_in('none'), "
                       "last_number_in('Wallace (20)')"),
            "14379,-3.5,NULL,20");
  EXPECT_EQ(
      bench.text("SELECT second_score_in('W 24–17'), seconds_in('1:02:03.5'), seconds_in('DNF')"),
      "17,3723.5,NULL");
  EXPECT_EQ(bench.text("SELECT date_in('Sat, 5 March 2022'), date_in('May 1998'), date_in('Feb "
                       "29'), date_in('soon')"),
            "2022-03-05,1998-05-01,1904-02-29,NULL");
  EXPECT_EQ(bench.text("SELECT mentions('Café Royal', 'cafe'), mentions('female', 'male'), "
                       "mentions('a+b', 'a.b')"),
            "true,false,false");
}

TEST(Profile, GivesEachColumnARole) {
  Grid grid{.name = "visits", .header = {"visit_id", "ward", "cost", "day", "note", "score"}};
  for (int i = 0; i < 20; ++i)
    grid.rows.push_back({std::to_string(100 + i), i % 4 == 0 ? "North" : "South", std::to_string(i),
                         fmt::format("2024-01-{:02}", i + 1),
                         fmt::format("The patient in bed {} was seen and then sent home", i),
                         fmt::format("6 - {} , 7 - 5 , 6 - 1 , 2 - 6", i)});
  Bench bench({grid});
  const auto profile = make_profile(bench.catalog);
  std::vector<std::string_view> roles;
  for (const auto& column : profile.tables[0].columns) roles.push_back(role_name(column.role));
  EXPECT_THAT(roles,
              ElementsAre("identifier", "category", "measure", "date", "free text", "identifier"));
  const auto& ward = profile.tables[0].columns[1];
  EXPECT_EQ(ward.commonest[0].value, Value("South"));
  EXPECT_EQ(ward.commonest[0].count, 15);
  EXPECT_EQ(profile.tables[0].columns[2].mean, 9.5);
}

TEST(Profile, SmallNumbersJoinOnlyTheTightestKey) {
  Grid bills{.name = "bills", .header = {"bill_id", "guest_id"}};
  Grid guests{.name = "guests", .header = {"guest_id", "host_id"}};
  Grid staff{.name = "staff", .header = {"badge_id", "name"}};
  for (int id = 1; id <= 40; ++id) {
    bills.rows.push_back({std::to_string(id), std::to_string(id % 9 + 1)});
    if (id <= 9) guests.rows.push_back({std::to_string(id), std::to_string(id % 3 + 1)});
    if (id <= 3) staff.rows.push_back({std::to_string(id), std::string(id, 'x')});
  }
  Bench bench({bills, guests, staff});
  const auto profile = make_profile(bench.catalog);
  std::vector<std::string> joins;
  joins.reserve(profile.joins.size());
  for (const auto& join : profile.joins) joins.push_back(join.from->sql + " " + join.key->sql);
  EXPECT_THAT(joins, testing::ElementsAre("bills.guest_id guests.guest_id", "host_id badge_id"));
}

TEST(Profile, JoinsOnKeysButNotOnEachTablesOwnId) {
  Bench joined(notes_and_shops(30));
  const auto profile = make_profile(joined.catalog);
  ASSERT_EQ(profile.joins.size(), 1);
  EXPECT_EQ(profile.joins[0].from->sql, "notes.shop");
  EXPECT_EQ(profile.joins[0].key->sql, "shops.shop");

  Bench apart(
      {Grid{.name = "cats", .header = {"id", "fur"}, .rows = {{"1", "grey"}, {"2", "red"}}},
       Grid{.name = "cars", .header = {"id", "make"}, .rows = {{"1", "Fiat"}, {"2", "Kia"}}}});
  EXPECT_THAT(make_profile(apart.catalog).joins, IsEmpty());
}

}  // namespace
}  // namespace rowsight
