#pragma once

#include <ingot/image/image.hpp>

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

/// Figures are plain values, drawn by gnuplot. Points that are not finite, or not positive on a logarithmic
/// axis, are left out. A mark with a label is in the legend. Its `colour` is an index into a palette that
/// colour-blind readers can tell apart; by default each mark takes the next.
namespace ingot::plot {

using series = std::vector<double>;

struct line {
  series x{}, y{};  // with no x: 1, 2, 3 and so on
  std::string label{};
  std::optional<std::size_t> colour{};
  bool dashed = false;
  bool markers = false;
};

struct points {
  series x{}, y{};
  series z{};       // makes the panel three-dimensional; it can then hold only such points
  series values{};  // colours each point on the panel's colour scale
  std::string label{};
  std::optional<std::size_t> colour{};
};

/// Translucent, so that nested bands of one colour darken towards the middle. Give the widest first.
struct band {
  series x{}, low{}, high{};
  std::string label{};
  std::optional<std::size_t> colour{};
};

struct interval {
  double low = 0, high = 1;
};

/// Values on a regular grid whose first and last points lie at the ends of `x` and `y`; row 0 is at `y.low`.
struct field {
  interval x{}, y{};
  std::size_t columns = 0;
  series values{};
  std::optional<double> contour{};  // a level to outline, such as a decision boundary
};

/// Horizontal bars, from the top. Negative ones have a colour of their own.
struct bars {
  std::vector<std::string> labels{};
  series values{};
  series errors{};  // half the length of each error bar, if any
};

/// A photo, under a heat map if `heat` has a value for each pixel, in rows from the top. The colour scale
/// leaves out the highest and the lowest 0.5% of the values, which take its end colours.
struct photo {
  image picture{};
  series heat{};
};

using mark = std::variant<line, points, band, field, bars, photo>;

struct axis {
  std::string label{};
  bool log = false;
  std::optional<interval> range{};
};

struct panel {
  std::string title{};
  axis x{}, y{}, z{};
  /// The scale of fields, heat maps and points' values. It diverges from zero if they have both signs.
  axis colour{};
  std::vector<mark> marks{};  // later ones are drawn on top
};

struct figure {
  std::string title{};
  std::vector<panel> panels{};
  std::size_t columns = 0;                            // of panels; by default up to three
  std::size_t panel_width = 560, panel_height = 440;  // in pixels
};

/// Writes PNG or SVG, by the extension. Atomic.
void save(const std::filesystem::path& path, const figure& drawing);
void save(const std::filesystem::path& path, const panel& drawing);

/// Throws now if `save` would refuse the path or gnuplot is missing, so that no long job is run in vain.
void check_can_save(const std::filesystem::path& path);

/// One column of dense rows, such as a network's outputs.
series column_of(std::span<const float> rows, std::size_t width, std::size_t index);

/// Rows of an x and a y, `count` by `count` of them: the inputs whose results are the values of a `field`.
std::vector<float> grid(interval x, interval y, std::size_t count);

/// One mark for each label, holding the points of `all` whose entry of `classes` is that label's index.
std::vector<mark> by_class(const points& all, const series& classes, const std::vector<std::string>& labels);

}  // namespace ingot::plot
