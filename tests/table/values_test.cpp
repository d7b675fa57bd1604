#include "table/loading.h"

namespace rowsight {
namespace {

using testing::HasSubstr;

class Values : public Loading {
 protected:
  /// The type and values of a column whose cells are given with "|" between them.
  std::string column(const std::string& cells, const std::string& name = "a") {
    Grid grid{.header = {name}};
    for (const auto& cell : split(cells, "|")) grid.rows.push_back({cell});
    load({grid});
    return types() + " " + rows("FROM t");
  }

  void expect(const std::vector<std::pair<std::string, std::string>>& cases) {
    for (const auto& [cells, expected] : cases) EXPECT_EQ(column(cells), expected) << cells;
  }
};

TEST_F(Values, ReadsNumbersAsTheyAreWritten) {
  expect({{"12.0|-3|1e3", "BIGINT 12; -3; 1000"},
          {"1,234.5|$(2.25)|−1|3.50-|$ -", "DECIMAL(18,2) 1234.50; -2.25; -1.00; -3.50; 0.00"},
          {"1.234,5 €|7", "DECIMAL(18,1) 1234.5; 7.0"},
          {"1\u202f234|1'000|12,34,567|１２", "BIGINT 1234; 1000; 1234567; 12"},
          {"12.5%|0|(3%)", "DECIMAL(18,1) 12.5; 0.0; -3.0"},
          {"0.123456|-inf", "DOUBLE 0.123456; -inf"},
          {"12345678901234567.89", "DECIMAL(38,2) 12345678901234567.89"},
          {"9223372036854775807", "BIGINT 9223372036854775807"},
          {"4|N/A|-|#DIV/0!|", "BIGINT 4; ~; ~; ~; ~"}});
}

TEST_F(Values, KeepsTextThatATypeWouldChange) {
  for (const std::string cells :
       {"007|12", "9400118899223100011|1", "+4915112345678", "$5|€5", "5%|0.05", "240 (73)|12",
        "14,379 ft", "1,5|2.5", "(1)|(2)", "2005-|2006", "NA|NO", "Yes|No|None", "1.2.10|1.3.11",
        "13/01/2024|01/13/2024", "2024-02-30", "3:45|4:10", "2:1|0:0", "10²", "May 2020"}) {
    EXPECT_EQ(column(cells), "VARCHAR " + replace_all(cells, "|", "; "));
  }
}

TEST_F(Values, ReadsDatesTimesAndBooleans) {
  expect(
      {{"03/02/24|19/03/99", "DATE 2024-02-03; 1999-03-19"},
       {"09/22/1986|1/2/1990", "DATE 1986-09-22; 1990-01-02"},
       {"31 Jan 2024|Wed, May 1st, 2024|5. März 2020|2024年1月2日|2024/1/3|01-Feb-24",
        "DATE 2024-01-31; 2024-05-01; 2020-03-05; 2024-01-02; 2024-01-03; 2024-02-01"},
       {"3/14/2025 1:20|3/15/2025 12:05 AM", "TIMESTAMP 2025-03-14 01:20:00; 2025-03-15 00:05:00"},
       {"2024-01-01T00:30:00.5+01:00", "TIMESTAMP 2023-12-31 23:30:00.5"},
       {"13:08|10:29", "TIME 13:08:00; 10:29:00"},
       {"1:05 pm", "TIME 13:05:00"},
       {"TRUE|false|NA", "BOOLEAN true; false; ~"},
       {"Yes|no|", "BOOLEAN true; false; ~"}});
  EXPECT_EQ(column("13:08|21:15", "Score"), "VARCHAR 13:08; 21:15");
}

TEST_F(Values, SaysWhenDatesAreAmbiguous) {
  EXPECT_EQ(column("03/04/2025", "Sent"), "DATE 2025-03-04");
  EXPECT_EQ(catalog.tables[0].notices.at(0).column, "Sent");
  EXPECT_THAT(notices(), HasSubstr("--dates dmy"));
  EXPECT_EQ(read("a,b\n03/04/2025,25/04/2025\n"), "a|b: 2025-04-03|2025-04-25");
  options.dates = "dmy";
  EXPECT_EQ(column("03/04/2025"), "DATE 2025-04-03");
  EXPECT_EQ(notices(), "");
  options.dates = "ymd";
  EXPECT_EQ(column("03/04/25"), "DATE 2003-04-25");
}

TEST_F(Values, SettlesTheDecimalMarkByOtherColumnsOrSaysSo) {
  EXPECT_EQ(read("a;b\n1.234;1,5\n"), "a|b: 1234|1.5");
  EXPECT_EQ(notices(), "");
  EXPECT_EQ(read("a;b\nx;1,234\n"), "a|b: x|1.234");
  EXPECT_THAT(notices(), HasSubstr("--decimal point"));
  options.decimal = "point";
  EXPECT_EQ(read("a;b\nx;1,234\n"), "a|b: x|1234");
}

TEST_F(Values, OneSlipDoesNotTurnThousandsIntoFractions) {
  EXPECT_EQ(read("a\tb\n1,200\t2,500\n3,400\t7\n1,1024\t8\n5,600\t9\n7,800\t1\n", "data.tsv"),
            "a|b: 1,200|2500; 3,400|7; 1,1024|8; 5,600|9; 7,800|1");
  EXPECT_THAT(notices(), HasSubstr("'1,1024' on line 4 does not fit"));
  EXPECT_EQ(read("a;b\nx;1,201\nx;3,401\nx;1,5\nx;5,601\nx;7,801\n"),
            "a|b: x|1.201; x|3.401; x|1.500; x|5.601; x|7.801");
}

TEST_F(Values, MoneySumsExactly) {
  column("0.10|0.20");
  EXPECT_EQ(rows("SELECT sum(a) = 0.3 FROM t"), "true");
}

TEST_F(Values, NamesTheCellThatMakesAColumnText) {
  EXPECT_EQ(column("1|about 2|3"), "VARCHAR 1; about 2; 3");
  EXPECT_THAT(notices(), HasSubstr("'about 2' on row 3"));
}

TEST_F(Values, TextThatLooksEqualIsEqual) {
  EXPECT_EQ(column(" Cafe\u0301\u00a0bar |Café bar"), "VARCHAR Café bar; Café bar");
}

TEST_F(Values, KeepsAColumnAsWrittenOnRequest) {
  options.text_columns = {"A"};
  EXPECT_EQ(column("1.50|N/A"), "VARCHAR 1.50; N/A");
  options.text_columns = {"amuont"};
  EXPECT_THAT(refusal("amount\n1\n"), HasSubstr("did you mean 'amount'"));
}

}  // namespace
}  // namespace rowsight
