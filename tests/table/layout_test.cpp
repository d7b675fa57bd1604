#include "table/loading.h"

namespace rowsight {
namespace {

using testing::HasSubstr;
using Layout = Loading;

TEST_F(Layout, TitlesAndNotesBecomeTheCaption) {
  const auto* text = "Visits,,\n,,\nSite,May,June\nA,1,2\nB,3,4\n,,\nSource: counters,,\n";
  EXPECT_EQ(read(text), "Site|May|June: A|1|2; B|3|4");
  EXPECT_EQ(catalog.tables[0].caption, "Visits\nSource: counters");
  EXPECT_EQ(rows("SELECT _row, _source_row FROM numbered.t"), "1|4; 2|5");
  EXPECT_THAT(notices(), AllOf(HasSubstr("--header-row 1"), HasSubstr("--last-row 7")));
  options.last_row = 7;
  EXPECT_THAT(read(text), HasSubstr("Source: counters|~|~"));
}

TEST_F(Layout, ScatteredRemarksBelowAreNotes) {
  EXPECT_EQ(read("a,b,c\nx,y,1\nz,w,2\nThese,,\n,are only first figures,\n"),
            "a|b|c: x|y|1; z|w|2");
}

TEST_F(Layout, FindsTheHeader) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"Report,Sales\nRun by,Ann\nRows,2\n\nName,Sum\nA,1\nB,2\n", "Name|Sum: A|1; B|2"},
      {"Account:,12\nDay,Text,Sum\nMon,x,5\nTue,y,6\n", "Day|Text|Sum: Mon|x|5; Tue|y|6"},
      {"# made by x, v2\n# in metres\nt,x\n1,2\n3,4\n", "t|x: 1|2; 3|4"},
      {"# id,x\n1,2\n3,4\n", "# id|x: 1|2; 3|4"},
      {"Staff,,\nName,City,Role\nAnn,York,Cook\n", "Name|City|Role: Ann|York|Cook"},
      {"Land,2019,2020\nA,12,13\nB,1950,2010\n", "Land|2019|2020: A|12|13; B|1950|2010"},
      {"Ann,34\nBob,40\nCy,22\n", "column_1|column_2: Ann|34; Bob|40; Cy|22"},
      {",0\n0,5\n1,7\n", "column_1|0: 0|5; 1|7"},
      {"Name,Mass,Cost\n,kg,\nA,1,2\nB,3,4\n", "Name|Mass|Cost: A|1|2; B|3|4"},
      {"a,A,,_row,a_2\nx,1,2,3,4\n", "a|A_3|column_3|_row_2|a_2: x|1|2|3|4"},
      {"a,b\n1,x\na,b\n3,z\n", "a|b: 1|x; 3|z"},
      {"a,b\n---,---\n1,x\n3,z\n", "a|b: 1|x; 3|z"},
      {"a,b\n", "a|b: "}};
  for (const auto& [text, expected] : cases) EXPECT_EQ(read(text), expected) << text;
}

TEST_F(Layout, NamesCarryEveryLevel) {
  EXPECT_EQ(read("Area,Sales,,Costs,\n,2019,2020,2019,2020\nN,1,2,3,4\nS,5,6,7,9\n"),
            "Area|Sales 2019|Sales 2020|Costs 2019|Costs 2020: N|1|2|3|4; S|5|6|7|9");
  EXPECT_EQ(read(",Home,,,\n,Men,,Women,\nTeam,W,L,W,L\nA,1,5,3,4\n"),
            "Team|Home Men W|Home Men L|Home Women W|Home Women L: A|1|5|3|4");
}

TEST_F(Layout, OptionsOverruleTheHeader) {
  const auto* text = "x,y\na,b\nc,d\n";
  options.header_row = 0;
  EXPECT_EQ(read(text), "column_1|column_2: x|y; a|b; c|d");
  options.header_row = 2;
  EXPECT_EQ(read(text), "a|b: c|d");
  options.header_row = 1;
  options.header_depth = 2;
  EXPECT_EQ(read(text), "x a|y b: c|d");
  options.header_row = 9;
  EXPECT_THAT(refusal(text), HasSubstr("past line 3"));
}

TEST_F(Layout, SetsTotalsAside) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"E,a,10\nE,b,20\nE Total,,30\nW,c,5\nW Total,,5\nGrand Total,,35\n", "30; 5; 35"},
      {"E,a,10\nE,b,20\nTotal E,,30\nW,c,5\nW,d,7\n,Subtotal,12\n", "30; 12"},
      {"Total,x,600\nN,x,100\nS,x,200\nE,x,300\n", "600"},
      {"A,x,10.5\nB,x,20.25\n,,30.75\n", "30.75"},
      {"A,x,10\nB,x,20\nSumme,,30\nAverage,,15\n", "30; 15"},
      {"A,x,240 (73%)\nB,x,89 (27%)\nTotal,x,329\n", "329"}};
  for (const auto& [body, totals] : cases) {
    read("Area,Shop,Sales\n" + body);
    EXPECT_EQ(rows("SELECT Sales FROM totals.t"), totals) << body;
    EXPECT_EQ(catalog.tables[0].rows + catalog.tables[0].total_rows,
              std::ranges::count(body, '\n'));
  }
}

TEST_F(Layout, ATotalsLabelDoesNotChangeTheColumnsType) {
  EXPECT_EQ(read("Year,Won\n2001,4\n2002,5\nTotal,9\n"), "Year|Won: 2001|4; 2002|5");
  EXPECT_EQ(types(), "BIGINT|BIGINT");
  EXPECT_EQ(rows("FROM totals.t"), "Total|9");
  options.totals = "keep";
  EXPECT_EQ(read("Year,Won\n2001,4\n2002,5\nTotal,9\n"), "Year|Won: 2001|4; 2002|5; Total|9");
}

TEST_F(Layout, KeepsRowsThatOnlyLookOdd) {
  for (const std::string body :
       {"1,Shell,380\n2,BP,280\n3,Total,200\n4,Eni,90\n", "1,BP,280\n2,Shell,380\n7,Total,200\n",
        "1,Up,1\n2,Heat,2\n5,Total Recall,3\n9,Jaws,4\n", "1,a,2\n2,b,3\n3,,\n",
        "x,,\ny,b,3\nz,,\n"}) {
    read("Key,Name,Size\n" + body);
    EXPECT_EQ(catalog.tables[0].rows, std::ranges::count(body, '\n')) << body;
  }
}

TEST_F(Layout, AChanceSumAmongManyNamesIsData) {
  std::string text = "Shop,Paid\nA,100\nB,250\nTotal Wine,350\n";
  for (int i = 0; i < 9; ++i) text += "C,40\nTotal Wine,17\n";
  read(text);
  EXPECT_EQ(catalog.tables[0].total_rows, 0);
}

TEST_F(Layout, DropsLabelledTotalsOnRequest) {
  const auto* text = "Area,Rate\nN,5.5\nS,4.5\nTotal,5.1\n";
  read(text);
  EXPECT_THAT(notices(), HasSubstr("--totals drop"));
  options.totals = "drop";
  EXPECT_EQ(read(text), "Area|Rate: N|5.5; S|4.5");
}

TEST_F(Layout, StopsAtASecondTable) {
  const auto* text = "Shop,Units,Price\nA,1,5\nB,2,6\n\nItem,Kind,Sum,Due\nRent,x,5,y\nPay,y,7,n\n";
  EXPECT_EQ(read(text), "Shop|Units|Price: A|1|5; B|2|6");
  EXPECT_THAT(notices(), HasSubstr("--header-row 5"));
}

TEST_F(Layout, RefusesARowWithTooManyCellsAndNamesOneWithTooFew) {
  const auto* text = "Name,City,Age\nSmith, Bob,Hull,4\nAnn,York,3\nCy,Ely,5\n";
  EXPECT_THAT(refusal(text), HasSubstr("line 2 has 4 cells"));
  EXPECT_EQ(read("a,b\nx,1\ny,2\nSource: tills, books, memory\n"), "a|b: x|1; y|2");
  EXPECT_EQ(read("a,b,c\nx,1,2\ny,2\n"), "a|b|c: x|1|2; y|2|~");
  EXPECT_THAT(notices(), HasSubstr("line 3 has 2"));
  options.delimiter = ",";
  read(text);
  EXPECT_EQ(catalog.tables[0].rows, 3);
}

TEST_F(Layout, AGridKeepsItsHeaderAndItsNotes) {
  load({Grid{"medals",
             "Games",
             {"Nation", "Gold\nmedals"},
             {{"A", "1"}, {"B", "2"}, {"Total", "3"}, {"Note: x", ""}}}});
  EXPECT_EQ(table(), "Nation|Gold medals: A|1; B|2; Note: x|~");
  EXPECT_EQ(catalog.tables[0].caption, "Games");
}

}  // namespace
}  // namespace rowsight
