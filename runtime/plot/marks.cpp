// How each kind of mark is drawn.
#include "data/messages.hpp"
#include "image/codecs.hpp"
#include "plot/canvas.hpp"
#include "plot/gnuplot.hpp"
#include "plot/series.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>

namespace ingot::plot {
namespace {

struct coordinate {
  const series* values;
  scale* axis;
};

/// A line of text for each point. One that cannot be shown leaves a blank line, which breaks a curve.
std::string tabulate(std::string_view what, const std::vector<coordinate>& coordinates) {
  const std::size_t count = coordinates.front().values->size();
  for (const coordinate& one : coordinates) check_length(what, one.values->size(), count);
  std::string rows;
  for (std::size_t i = 0; i < count; ++i) {
    if (std::ranges::all_of(coordinates,
                            [i](const coordinate& one) { return one.axis->can_show((*one.values)[i]); })) {
      for (const auto& [values, axis] : coordinates) {
        axis->include((*values)[i]);
        fmt::format_to(std::back_inserter(rows), "{} ", (*values)[i]);
      }
    }
    rows += '\n';
  }
  return rows;
}

series counting_from_one(std::size_t count) {
  series numbers(count);
  std::iota(numbers.begin(), numbers.end(), 1);
  return numbers;
}

/// Shape tells marks apart as well as colour does.
int point_type(std::size_t colour) {
  constexpr std::array filled_shapes{7, 9, 5, 13, 11};
  return filled_shapes[colour % filled_shapes.size()];
}

double point_size(std::size_t count) { return count > 1000 ? 0.4 : count > 10 ? 0.7 : 1.3; }

void add(canvas& to, const line& curve) {
  const series x = curve.x.empty() ? counting_from_one(curve.y.size()) : curve.x;
  const std::string data = to.add_data(tabulate("a line", {{&x, &to.x}, {&curve.y, &to.y}}));
  const std::size_t colour = to.take_colour(curve.colour);
  const std::string style =
      curve.markers || x.size() == 1 ? fmt::format("linespoints pointtype {}", point_type(colour)) : "lines";
  to.add_layer(fmt::format("{} using 1:2 with {} linewidth 2 dashtype {} linecolor {}", data, style,
                           curve.dashed ? 2 : 1, mark_colour(colour)),
               curve.label);
}

void add(canvas& to, const points& cloud) {
  std::vector<coordinate> coordinates{{&cloud.x, &to.x}, {&cloud.y, &to.y}};
  if (to.is_solid()) coordinates.push_back({&cloud.z, &to.z});
  if (!cloud.values.empty()) coordinates.push_back({&cloud.values, &to.colour});
  const std::string data = to.add_data(tabulate("points", coordinates));
  const std::size_t colour = to.take_colour(cloud.colour);
  to.add_layer(
      fmt::format("{} using {} with points pointtype {} pointsize {} linecolor {}", data,
                  fmt::join(counting_from_one(coordinates.size()), ":"), point_type(colour),
                  point_size(cloud.x.size()), cloud.values.empty() ? mark_colour(colour) : "palette"),
      cloud.label);
}

void add(canvas& to, const band& area) {
  const std::string data =
      to.add_data(tabulate("a band", {{&area.x, &to.x}, {&area.low, &to.y}, {&area.high, &to.y}}));
  const std::size_t colour = to.take_colour(area.colour);
  const auto fill = [&](double opacity) {
    return fmt::format("fillcolor {} fillstyle transparent solid {:f} noborder", mark_colour(colour),
                       opacity);
  };
  constexpr double opacity = 0.2;
  to.add_layer(fmt::format("{} using 1:2:3 with filledcurves {}", data, fill(opacity)));
  // The legend shows the band as it looks on top of the earlier ones.
  to.add_layer("keyentry with boxes " + fill(1 - std::pow(1 - opacity, ++to.bands[colour])), area.label);
}

void add(canvas& to, const field& surface) {
  const std::size_t rows = surface.columns == 0 ? 0 : surface.values.size() / surface.columns;
  if (rows < 2 || surface.columns < 2) io::refuse("cannot plot a field of fewer than 2 by 2 values");
  check_length("a field", surface.values.size(), rows * surface.columns);
  const auto place = [](scale& axis, interval ends, std::size_t index, std::size_t count) {
    if (!axis.can_show(ends.low) || !axis.can_show(ends.high))
      io::refuse("a field cannot run from {} to {}", ends.low, ends.high);
    const double position = grid_position(ends, index, count);
    axis.include(position);
    axis.fit_tightly();
    return position;
  };
  std::string text;
  for (std::size_t i = 0; i < surface.values.size(); ++i) {
    to.colour.include(surface.values[i]);
    // An image needs every cell; gnuplot leaves one that is NaN clear.
    fmt::format_to(std::back_inserter(text), "{} {} {}\n{}",
                   place(to.x, surface.x, i % surface.columns, surface.columns),
                   place(to.y, surface.y, i / surface.columns, rows),
                   to.colour.can_show(surface.values[i]) ? surface.values[i] : NAN,
                   (i + 1) % surface.columns == 0 ? "\n" : "");
  }
  if (!to.colour.is_used()) return;
  const std::string data = to.add_data(text);
  to.add_layer(data + " using 1:2:3 with image");
  to.settings += "unset grid\nset tics front\n";
  if (!surface.contour || !to.colour.can_show(*surface.contour)) return;
  to.boundary = surface.contour;
  to.definitions += fmt::format(
      "set contour\nunset surface\nset cntrparam levels discrete {1:.17e}\n"
      "set table {0}_contour\nsplot {0} using 1:2:3 with lines\nunset table\n",
      data, *surface.contour);
  to.add_layer(data + "_contour using 1:2 with lines linewidth 1.5 linecolor rgb 'black'");
}

/// gnuplot takes the label of a tic as a format.
std::string tic_label(std::string_view label) {
  std::string text;
  for (const char c : label) text.append(c == '%' ? 2 : 1, c);
  return literal(text);
}

void add(canvas& to, const bars& chart) {
  const std::size_t count = chart.labels.size();
  check_length("bars", chart.values.size(), count);
  if (!chart.errors.empty()) check_length("error bars", chart.errors.size(), count);
  if (count == 0) return;
  std::array<std::string, 2> by_sign;
  std::string errors;
  std::vector<std::string> tics;
  to.x.include(0);
  for (std::size_t i = 0; i < count; ++i) {
    tics.push_back(fmt::format("{} {}", tic_label(chart.labels[i]), i));
    const double value = chart.values[i], error = chart.errors.empty() ? NAN : chart.errors[i];
    if (!to.x.can_show(value)) continue;
    for (const double reach : {value, value - error, value + error}) to.x.include(reach);
    by_sign[value < 0 ? 0 : 1] += fmt::format("{} {}\n", value, i);
    if (to.x.can_show(error)) errors += fmt::format("{} {} {}\n", value, i, error);
  }
  // Blue and orange mean negative and positive, as on a diverging scale.
  for (std::size_t sign = 0; sign < by_sign.size(); ++sign) {
    to.add_layer(fmt::format(
        "{} using ($1/2):2:(abs($1)/2):(0.35) with boxxyerror fillstyle solid noborder fillcolor {}",
        to.add_data(by_sign[sign]), mark_colour(sign)));
  }
  to.add_layer(to.add_data(errors) + " using 1:2:3 with xerrorbars pointtype 0 linecolor rgb 'black'");
  to.settings += fmt::format(
      "set yrange [{}-0.4:-0.6]\nset ytics ({}) scale 0\nset grid noytics\nset yzeroaxis linetype -1\n",
      count, fmt::join(tics, ", "));
}

/// Under a heat map the photo turns grey, so that every colour on it is the map's.
rgb tinted(const std::uint8_t* pixel, double heat, const colour_scale& colours) {
  const double grey = (pixel[0] + pixel[1] + pixel[2]) / 3.0;
  if (!std::isfinite(heat)) return {grey, grey, grey};
  rgb result = colours.colour(heat);
  for (double& level : result) level = std::lerp(grey, level, 0.35 + 0.5 * colours.strength(heat));
  return result;
}

/// A gradient map has a few values so large that they would leave all others one colour.
void include_all_but_extremes(scale& axis, series values) {
  std::erase_if(values, [&](double value) { return !axis.can_show(value); });
  if (values.empty()) return;
  std::ranges::sort(values);
  std::size_t extremes = values.size() / 200;
  if (values[extremes] == values[values.size() - 1 - extremes]) extremes = 0;  // nothing else would be left
  axis.include(values[extremes]);
  axis.include(values[values.size() - 1 - extremes]);
}

void add(canvas& to, const photo& shot) {
  const image& picture = shot.picture;
  io::check_image(picture);
  if (!shot.heat.empty()) check_length("a heat map", shot.heat.size(), picture.width * picture.height);
  include_all_but_extremes(to.colour, shot.heat);
  const colour_scale colours = to.colours();

  constexpr std::size_t most_pixels_across = 1024;
  const std::size_t step = (std::max(picture.width, picture.height) - 1) / most_pixels_across + 1;
  std::string rows;
  for (std::size_t y = 0; y < picture.height; y += step) {
    for (std::size_t x = 0; x < picture.width; x += step) {
      const std::size_t i = y * picture.width + x;
      const std::uint8_t* pixel = &picture.pixels[i * image::channels];
      const rgb shown = shot.heat.empty() ? rgb{1.0 * pixel[0], 1.0 * pixel[1], 1.0 * pixel[2]}
                                          : tinted(pixel, shot.heat[i], colours);
      fmt::format_to(std::back_inserter(rows), "{} {} {:.0f}\n", x, y, fmt::join(shown, " "));
    }
  }
  to.add_layer(to.add_data(rows) + " using 1:2:3:4:5 with rgbimage");
  // gnuplot shows the colour scale only if something uses it.
  if (!shot.heat.empty()) to.add_layer("keyentry with points linecolor palette");
  to.settings += fmt::format(
      "set size ratio -1\nset xrange [-0.5:{}-0.5]\nset yrange [{}-0.5:-0.5]\n"
      "unset xtics\nunset ytics\nunset border\nunset grid\n",
      picture.width, picture.height);
}

}  // namespace

canvas draw(const panel& drawing, std::size_t number) {
  canvas result(drawing, number);
  for (const mark& one : drawing.marks) {
    if (result.is_solid() && !std::holds_alternative<points>(one))
      io::refuse("a three-dimensional panel can hold only points");
    std::visit([&](const auto& kind) { add(result, kind); }, one);
  }
  return result;
}

}  // namespace ingot::plot
