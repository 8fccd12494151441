// What training does so that its result can say how sure it is.
#pragma once

#include <cstddef>
#include <ingot/fit.hpp>
#include <string_view>
#include <vector>

namespace ingot::internal {

using row_list = std::vector<std::size_t>;

/// Each in rising order.
struct calibration_split {
  row_list fitted{}, set_aside{}, outliers{};
};

/// A fraction of `rows`, and at least one unless it is 0. Throws, naming `use`, if it would take all that are
/// `available`.
std::size_t count_held_out(std::string_view use, double fraction, std::size_t rows, std::size_t available);

/// Picks the rows that no network will be fitted or stopped on.
calibration_split set_aside_for_calibration(const ingot_table& table, const dataset& data, bool has_classes,
                                            const fit_options& options);

/// The extremes of `inputs`, widened by what rounding to a float may have taken off. There are none for rows
/// that are scaled on their own.
input_ranges measure_ranges(const ingot_table& table, const samples& inputs, const scaling& units);

}  // namespace ingot::internal
