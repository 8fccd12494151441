#include <ingot/plot/figure.hpp>

#include "support/refusal.hpp"
#include "support/temporary_folder.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace ingot::test {
namespace {

using namespace plot;

std::string svg_of(const figure& drawing) {
  const temporary_folder folder;
  save(folder / "plot.svg", drawing);
  return contents_of(folder / "plot.svg");
}

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

/// One panel for each kind of mark, made of four values.
figure every_mark(const series& values) {
  const series x{1, 2, 3, 4};
  const image picture{2, 2, std::vector<std::uint8_t>(12, 100)};
  return {
      .panels = {{.y = {.log = true}, .marks = {line{.y = values, .label = "line"}}},
                 {.marks = {band{x, values, values, "band"}, points{.x = x, .y = values, .values = values}}},
                 {.marks = by_class({.x = x, .y = x, .z = values}, {0, 1, 0, 1}, {"zero", "one", "none"})},
                 {.marks = {field{.columns = 2, .values = values, .contour = 0.5}}},
                 {.marks = {bars{{"a", "b", "c", "bar"}, values, values}}},
                 {.marks = {photo{picture, values}}},
                 {.title = "empty"}}};
}

TEST_CASE("every mark is drawn, and no values bring NaN into the picture") {
  for (const series& values :
       {series{0.1, 0.9, -3, 4}, series{0, 0, 0, 0}, series{7, 7, 7, 7}, series{1, NAN, INFINITY, 1e308},
        series{NAN, NAN, NAN, NAN}, series{1e-300, 2e-300, 0, 0}}) {
    CAPTURE(values);
    const std::string svg = svg_of(every_mark(values));
    for (const char* text : {">bar<", ">empty<"}) CHECK(occurrences(svg, text) == 1);
    for (const char* text : {">nan<", ">-nan<", ">NaN<", ">inf<"}) CHECK(occurrences(svg, text) == 0);
  }
}

TEST_CASE("a photo is drawn the right way up") {
  const temporary_folder folder;
  const image corners{2, 2, {255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0}};
  save(folder / "plot.PNG",
       {.panels = {{.marks = {photo{corners}}}}, .panel_width = 300, .panel_height = 300});
  const image drawn = read_image(folder / "plot.PNG");
  REQUIRE(drawn.width == 300);
  std::vector<std::uint8_t> found;
  for (const std::size_t pixel : {75 * 300 + 75, 75 * 300 + 225, 225 * 300 + 75, 225 * 300 + 225}) {
    for (std::size_t c = 0; c < image::channels; ++c)
      found.push_back(drawn.pixels[pixel * image::channels + c]);
  }
  CHECK(found == corners.pixels);
}

TEST_CASE("a few extreme values do not set a heat map's scale") {
  series heat(400, 1);
  std::fill_n(heat.begin(), 200, 0);
  heat.back() = 1000;
  const std::string svg =
      svg_of({.panels = {{.marks = {photo{{20, 20, std::vector<std::uint8_t>(1200)}, heat}}}}});
  CHECK(occurrences(svg, ">0.2<") == 1);
}

TEST_CASE("a network's rows become series") {
  const std::vector<float> rows = grid({0, 1}, {2, 4}, 2);
  CHECK(column_of(rows, 2, 0) == series{0, 1, 0, 1});
  CHECK(column_of(rows, 2, 1) == series{2, 2, 4, 4});
  check_refused([&] { column_of(rows, 3, 0); }, {"8 values", "rows of 3"});
}

TEST_CASE("users' text stays text") {
  const std::string text = "'`echo ran`\" a_b^c @d {/e} \\n 100% %s é <&>\nEND";
  const std::string shown = "'`echo ran`\" a_b^c @d {/e} \\n 100% %s é &lt;&amp;> END";
  const panel everywhere{
      .title = text, .x = {text}, .marks = {bars{{text}, {1}}, line{.y = {1, 2}, .label = text}}};
  const std::string svg = svg_of({.title = text, .panels = {everywhere}});
  INFO(svg);
  CHECK(occurrences(svg, "<text>" + shown + "</text>") == 5);
}

TEST_CASE("a plot that cannot be made is refused with its cause") {
  const temporary_folder folder;
  check_refused([&] { check_can_save(folder / "plot.pdf"); }, {".png or .svg"});
  check_refused([&] { svg_of({.panels = {{.marks = {line{{1, 2}, {1}}}}}}); }, {"a line", "expected 2"});
  check_refused([&] { svg_of({.panels = {{.y = {.log = true, .range = interval{0, 1}}}}}); },
                {"from 0 to 1"});
  CHECK_NOTHROW(check_can_save(folder / "plot.png"));

  const std::string path = std::getenv("PATH");
  setenv("PATH", folder.path().c_str(), 1);
  check_refused([&] { save(folder / "plot.png", panel{}); }, {"need gnuplot"});
  CHECK(std::filesystem::is_empty(folder.path()));

  // As gnuplot behaves on a full disk.
  std::filesystem::permissions(folder.write("gnuplot", "#!/bin/sh\nprintf '<svg>'\n"),
                               std::filesystem::perms::owner_all);
  check_refused([&] { save(folder.write("plot.svg", "earlier"), panel{}); }, {"incomplete"});
  CHECK(contents_of(folder / "plot.svg") == "earlier");
  setenv("PATH", path.c_str(), 1);
}

}  // namespace
}  // namespace ingot::test
