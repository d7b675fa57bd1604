#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <cmath>

#include "chart/chart.h"

namespace rowsight {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Svg, ShowsEveryLabelAsText) {
  const auto svg = to_svg({.title = "<i>\"",
                           .y_label = "<i>",
                           .categories = {"<i>東京\x01"},
                           .series = {{"<i>", {{0, 37, Range{30, 44}}}}}});
  EXPECT_THAT(svg, AllOf(Not(HasSubstr("<i>")), HasSubstr("&#60;i&#62;東京 <")));
}

TEST(Svg, AxesReachFromZeroPastTheWhiskersInRoundSteps) {
  const auto svg = to_svg({.categories = {"a"}, .series = {{"", {{0, 37, Range{30, 44}}}}}});
  EXPECT_THAT(svg, AllOf(HasSubstr(">0<"), HasSubstr(">50<"), Not(HasSubstr(">60<"))));
}

TEST(Svg, WrapsLongLabelsBetweenCharacters) {
  std::string name;
  for (int i = 0; i < 20; ++i) name += "東";
  EXPECT_THAT(to_svg({.categories = {name}, .series = {{"", {{0, 1}}}}}), HasSubstr(">東東<"));
}

Rows pairs(const std::vector<Value>& xs, const std::vector<Value>& ys) {
  Rows rows{.columns = {{"x"}, {"y"}}};
  for (std::size_t i = 0; i < xs.size(); ++i) rows.rows.push_back({xs[i], ys[i]});
  return rows;
}

std::string kind_for(const Rows& rows) {
  const auto chart = chart_of(rows, "");
  return chart ? std::string(chart_kind_name(chart->kind)) : "none";
}

TEST(ChartOf, ChoosesTheKindFromTheResult) {
  const std::vector<Value> names = {"a", "b", "c"};
  const std::vector<Value> amounts = {3.0, 1.5, 2.0};
  EXPECT_EQ(kind_for(pairs(names, amounts)), "bar");
  EXPECT_EQ(kind_for(pairs(amounts, names)), "bar");
  EXPECT_EQ(kind_for(pairs(names, {50.0, 30.0, 20.0})), "pie");
  EXPECT_EQ(kind_for(pairs({"2024-03", "2024-01", "2024-02"}, amounts)), "line");
  EXPECT_EQ(kind_for(pairs({2021, 2022, 2023}, amounts)), "line");
  EXPECT_EQ(kind_for(pairs(amounts, amounts)), "scatter");
  EXPECT_EQ(kind_for(pairs(names, names)), "none");
  EXPECT_EQ(kind_for(pairs({}, {})), "none");
}

TEST(ChartOf, MakesASeriesOfEachValueOfASecondGrouping) {
  const auto chart =
      chart_of({{{"day"}, {"shop"}, {"sales"}},
                {{"2024-01-02", "a", 1}, {"2024-01-01", "a", 2}, {"2024-01-01", "b", 3}}},
               "");
  ASSERT_EQ(chart->series.size(), 2);
  EXPECT_EQ(chart->series[1].name, "b");
  EXPECT_THAT(to_svg(*chart),
              AllOf(HasSubstr(">2024-01-01<"), HasSubstr("<polyline points=\"72.0,")));
}

TEST(Svg, DrawsAnyNumbers) {
  EXPECT_TRUE(rc::check([](const std::vector<std::pair<int, float>>& values) {
    for (const auto kind : {ChartKind::bar, ChartKind::line, ChartKind::scatter, ChartKind::pie}) {
      Chart chart{.kind = kind,
                  .categories = {"a", "b"},
                  .series = {{"s", {{0, NAN}}}},
                  .from_zero = values.size() % 2 == 0};
      for (const auto& [x, y] : values)
        chart.series[0].points.push_back({static_cast<double>(x), y});
      const auto svg = to_svg(chart);
      RC_ASSERT(svg.find("nan") == std::string::npos && svg.find("inf") == std::string::npos);
    }
  }));
}

}  // namespace
}  // namespace rowsight
