#pragma once

#include <ingot/plot/figure.hpp>
#include "plot/colours.hpp"
#include "plot/scale.hpp"

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ingot::plot {

/// One panel on its way to becoming gnuplot commands. Marks add to it.
class canvas {
 public:
  /// `number` keeps its data apart from the other panels'.
  canvas(const panel& settings, std::size_t number);

  /// Defines a block of data, and returns its name.
  std::string add_data(std::string_view rows);
  /// `drawing` is one clause of gnuplot's `plot`.
  void add_layer(std::string_view drawing, std::string_view label = "");
  /// The mark's own colour, or else the next.
  std::size_t take_colour(std::optional<std::size_t> own);

  /// Runs before any panel is drawn.
  std::string definitions;
  /// Runs last before this panel is drawn.
  std::string settings;
  std::string commands() const;

  scale x, y, z, colour;
  /// The level at which a field is divided.
  std::optional<double> boundary;
  /// How many bands have been drawn in each colour.
  std::map<std::size_t, int> bands;
  colour_scale colours() const;
  /// Whether any points have a z.
  bool is_solid() const { return is_solid_; }

 private:
  const panel& panel_;
  bool is_solid_;
  std::size_t number_, blocks_ = 0, next_colour_ = 0;
  std::vector<std::string> layers_;
};

/// Draws the panel's marks.
canvas draw(const panel& drawing, std::size_t number);

}  // namespace ingot::plot
