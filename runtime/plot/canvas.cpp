#include "plot/canvas.hpp"

#include "plot/gnuplot.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace ingot::plot {
namespace {

bool has_depth(const mark& one) {
  const auto* cloud = std::get_if<points>(&one);
  return cloud != nullptr && !cloud->z.empty();
}

std::string axis_commands(std::string_view name, const axis& settings, interval range, bool is_solid) {
  std::string text = fmt::format("set {0}range [{1:.17e}:{2:.17e}]\nset {0}label {3} {4}\n", name, range.low,
                                 range.high, literal(settings.label), is_solid ? "rotate parallel" : "");
  if (!settings.log) return text;
  text += fmt::format("set logscale {}\n", name);
  // gnuplot's own tics would leave a short range with few numbers or none, or crowd them at one end.
  const auto [low, high] = std::minmax(range.low, range.high);
  if (high / low < 5) return text + fmt::format("set {}tics nolog\n", name);
  if (high / low > 1e4) return text;
  std::vector<double> tics;
  for (auto power = static_cast<int>(std::floor(std::log10(low))); power <= std::log10(high); ++power) {
    for (const double multiple : {1, 2, 5}) tics.push_back(multiple * std::pow(10, power));
  }
  return text + fmt::format("set {}tics ({:e})\n", name, fmt::join(tics, ", "));
}

}  // namespace

canvas::canvas(const panel& settings, std::size_t number)
    : x(settings.x),
      y(settings.y),
      z(settings.z),
      colour(settings.colour),
      panel_(settings),
      is_solid_(std::ranges::any_of(settings.marks, has_depth)),
      number_(number) {
  colour.fit_tightly();
}

std::string canvas::add_data(std::string_view rows) {
  std::string name = fmt::format("$panel{}_{}", number_, blocks_++);
  definitions += fmt::format("{} << END\n{}END\n", name, rows);
  return name;
}

void canvas::add_layer(std::string_view drawing, std::string_view label) {
  layers_.push_back(fmt::format("{} {}", drawing, label.empty() ? "notitle" : "title " + literal(label)));
}

std::size_t canvas::take_colour(std::optional<std::size_t> own) { return own ? *own : next_colour_++; }

colour_scale canvas::colours() const {
  const interval range = colour.range();
  if (boundary && !panel_.colour.log) return colour_scale::two_regions(range, *boundary);
  return range.low < 0 && range.high > 0 ? colour_scale::diverging(range) : colour_scale::sequential(range);
}

std::string canvas::commands() const {
  std::string text = fmt::format("set title {} font ',12'\n", literal(panel_.title));
  text +=
      "set key bmargin center horizontal Left reverse samplen 3 width 1 height 1\n"
      "set tics out nomirror scale 0.6, 0.3\n"
      "set format '%g'\n"
      "set grid back linetype 1 linecolor rgb '#E6E6E6'\n";
  text += is_solid_ ? "set view 62, 35, 0.92\nset xyplane 0\nset grid ztics\nset tics font ',8'\n"
                    : "set border 3\n";
  text +=
      axis_commands("x", panel_.x, x.range(), is_solid_) + axis_commands("y", panel_.y, y.range(), is_solid_);
  if (is_solid_) text += axis_commands("z", panel_.z, z.range(), true);
  text += axis_commands("cb", panel_.colour, colours().range(), false);
  text += fmt::format("set cblabel offset 0.8\nset palette defined {}\n{}", colours().palette(), settings);
  // With nothing to draw, gnuplot still needs a clause to show the axes.
  return text + fmt::format("{} {}\n", is_solid_ ? "splot" : "plot",
                            layers_.empty() ? "NaN notitle" : fmt::to_string(fmt::join(layers_, ", ")));
}

}  // namespace ingot::plot
