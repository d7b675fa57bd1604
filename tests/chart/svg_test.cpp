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

TEST(Svg, DrawsAnyNumbers) {
  EXPECT_TRUE(rc::check([](const std::vector<std::pair<int, float>>& values) {
    for (const auto kind : {ChartKind::bar, ChartKind::line, ChartKind::scatter}) {
      Chart chart{.kind = kind, .series = {{"s", {{0, NAN}}}}};
      for (const auto& [x, y] : values)
        chart.series[0].points.push_back({static_cast<double>(x), y});
      const auto svg = to_svg(chart);
      RC_ASSERT(svg.find("nan") == std::string::npos && svg.find("inf") == std::string::npos);
    }
  }));
}

}  // namespace
}  // namespace rowsight
