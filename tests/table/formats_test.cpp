#include <sqlite3.h>
#include <zlib.h>

#include "table/loading.h"

namespace rowsight {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

class Formats : public Loading {
 protected:
  std::string gzipped(const std::string& content) {
    const auto path = dir.path() / "packed";
    auto* file = gzopen(path.c_str(), "wb");
    gzwrite(file, content.data(), content.size());
    gzclose(file);
    return read_file(path);
  }
};

TEST_F(Formats, ReadsCsvDialects) {
  for (const auto* text :
       {"a,b\r\n1,\"x y\"\r\n", "a;b\r1;x y", "\ufeffa\tb\n1\tx y\n\n", "sep=|\na|b\n1|x y\n",
        "a, b,\n1, \"x y\" ,\n,,\n", "```csv\na,b\n1,x y\n```\n"}) {
    EXPECT_EQ(read(text), "a|b: 1|x y") << text;
  }
  EXPECT_EQ(read("a,b\n=\"007\",\"say \\\"hi\\\" twice\"\n"), "a|b: 007|say \"hi\" twice");
  EXPECT_EQ(read("a\tb\n\"Up\" again\t27\" wide\n"), "a|b: \"Up\" again|27\" wide");
  EXPECT_EQ(read("Remark\nGood, but slow\nBad, sorry\n"), "Remark: Good, but slow; Bad, sorry");
  EXPECT_EQ(read("Sum\n1,5\n2,25\n"), "Sum: 1.50; 2.25");
}

TEST_F(Formats, SaysWhenTheDelimiterIsAmbiguous) {
  read("a,b;c\nd,e;f\n");
  EXPECT_THAT(notices(), HasSubstr("--delimiter ','"));
  options.delimiter = ",";
  EXPECT_EQ(read("a,b;c\nd,e;f\n"), "a|b;c: d|e;f");
}

TEST_F(Formats, DecodesText) {
  EXPECT_EQ(read("\xff\xfe"
                 "a\0\n\0\x41\x01"s),
            "a: Ł");
  EXPECT_EQ(read("Zweck\nFr\xfchst\xfc"
                 "ck f\xfcr das B\xfcro 5 \x80\n"),
            "Zweck: Frühstück für das Büro 5 €");
  EXPECT_EQ(read("id,name\n1,Smith\n2,Jos\xe9\n3,Jones\n"), "id|name: 1|Smith; 2|José; 3|Jones");
  EXPECT_THAT(notices(), HasSubstr("--encoding"));
  options.encoding = "koi8-r";
  EXPECT_EQ(read("a\n\xc4\xc1\n"), "a: да");
  options.encoding = "klingon";
  EXPECT_THAT(refusal("a\n"), HasSubstr("'klingon' is unknown"));
}

TEST_F(Formats, ReadsTheShapesOfJson) {
  for (const auto* text :
       {R"([{"a": 1, "b": "x"}, {"b": "y", "a": 2},])", R"({"a": 1, "b": "x"} {"a": 2, "b": "y"})",
        R"({"page": 1, "result": {"rows": [{"a": 1, "b": "x"}, {"a": 2, "b": "y"}]}})",
        R"({"a": [1, 2], "b": ["x", "y"]})",
        R"({"a": {"0": 1, "1": 2}, "b": {"0": "x", "1": "y"}})",
        R"([["a", "b"], [1, "x"], [2, "y"]])",
        R"({"columns": ["a", "b"], "data": [[1, "x"], [2, "y"]]})",
        "```json\n// note\n[{\"a\": 1, \"b\": \"x\"}, {\"a\": 2, \"b\": \"y\"}]\n```"}) {
    EXPECT_EQ(read(text, "data.txt"), "a|b: 1|x; 2|y") << text;
  }
  EXPECT_EQ(read(R"({"p": {"n": 1}, "q": {"n": 2}})"), "key|n: p|1; q|2");
}

TEST_F(Formats, FlattensNestedJson) {
  EXPECT_EQ(read("[\n{\"u\": {\"id\": 99999999999999999999}, \"t\": [1, \"a\"], \"x\": NaN},\n\n"
                 "{\"u\": null, \"x\": 1.234}]"),
            "u_id|t|x: 99999999999999999999|[1, \"a\"]|~; ~|~|1.234");
  EXPECT_EQ(rows("SELECT _source_row FROM numbered.t"), "2; 4");
}

TEST_F(Formats, ReadsMarkdownTables) {
  EXPECT_EQ(read("# Bus\n\n| a | b |\n|---|--:|\n| x \\| y | **1** |\n[z](u)|2\n\n## "
                 "Tram\nc|d\n-|-\n3|4\n",
                 "lines.md"),
            "a|b: x | y|1; z|2");
  EXPECT_EQ(rows("SELECT _source_row FROM numbered.Bus"), "5; 6");
  EXPECT_EQ(rows("FROM Tram"), "3|4");
}

TEST_F(Formats, ReadsHtmlTables) {
  EXPECT_EQ(read("<html><table><caption>Fruit</caption>"
                 "<tr><th rowspan=2>Farm<th colspan=2>Crates<tr><th>May<th>June"
                 "<tfoot><tr><td>Total<td>4<td>6</tfoot>\n"
                 "<tr><td rowspan=2>A &amp; B<sup class=reference>[1]</sup><td>1<td>2\n"
                 "<tr><td>3<td><span style='display: none'>0</span>4</table>",
                 "export.xls"),
            "Farm|Crates May|Crates June: A & B|1|2; A & B|3|4");
  EXPECT_EQ(catalog.tables[0].caption, "Fruit");
  EXPECT_EQ(rows("SELECT _source_row FROM numbered.t"), "2; 3");
}

TEST_F(Formats, ReadsGzip) {
  EXPECT_EQ(read(gzipped("a,b\n1,2\n") + gzipped("3,4\n"), "log.csv.gz"), "a|b: 1|2; 3|4");
  EXPECT_EQ(catalog.tables[0].name, "log");
  EXPECT_THAT(refusal(gzipped("a,b\n1,2\n").substr(0, 20)), HasSubstr("cut short"));
}

TEST_F(Formats, ReadsDatabasesWithoutWritingToThem) {
  const auto* sql =
      "CREATE TABLE a (x TEXT, y REAL); INSERT INTO a VALUES ('007', 1.25);"
      "CREATE TABLE \"b c\" (z INT); INSERT INTO \"b c\" VALUES (NULL), (3);";
  const auto lite = (dir.path() / "lite.db").string();
  sqlite3* database = nullptr;
  sqlite3_open(lite.c_str(), &database);
  sqlite3_exec(database, sql, nullptr, nullptr, nullptr);
  sqlite3_close(database);
  const auto duck = (dir.path() / "duck.db").string();
  Database().query("ATTACH " + sql_string(duck) + " AS d; USE d;" + sql);
  for (const auto& path : {lite, duck}) {
    const auto before = read_file(path);
    load({path});
    EXPECT_EQ(table(), "x|y: 007|1.25");
    EXPECT_EQ(rows("FROM numbered.\"b c\""), "~|1|1; 3|2|2");
    catalog = {};
    EXPECT_TRUE(read_file(path) == before);
  }
}

TEST_F(Formats, RefusalsNameTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "it is empty"},
      {"\n \n", "no table"},
      {"[]", "no table"},
      {"{}{}", "no table"},
      {"\x7f"
       "ELF\2\1\1\0\0\0\0\0\0\0"s,
       "binary"},
      {"\xd0\xcf\x11\xe0", "save it as .xlsx"},
      {"PK\3\4junk", "damaged"},
      {"PAR1\x15junk", "damaged"},
      {"<?xml version='1.0'?><a/>", "XML"},
      {"a,b\n1,2\n3,\"x\n", "quote on line 3"},
      {"[{\"a\": 1},\n{\"a\" 2}]", "line 2 is not valid JSON"},
      {"[{\"a\": 1},", "ends too early"},
      {std::string(600, '['), "500 levels"},
      {replace_all(std::string(5001, 'a'), "a", "a,"), "5000 columns"},
      {"a\n" + std::string(17 << 20, 'x'), "16 MB"}};
  for (const auto& [content, cause] : cases) {
    EXPECT_THAT(refusal(content), AllOf(HasSubstr("data.csv"), HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace rowsight
