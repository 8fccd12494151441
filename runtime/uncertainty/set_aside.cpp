#include "uncertainty/set_aside.hpp"

#include <algorithm>
#include <cmath>

#include "data/messages.hpp"
#include "network/random.hpp"
#include "network/roles.hpp"
#include "uncertainty/outliers.hpp"

namespace ingot::internal {
namespace {

/// About a tenth of the rows. One less than a multiple of 20 makes the conformal rank whole at 90 and 95%,
/// so that the intervals are no wider than they must be.
std::size_t default_count(std::size_t rows) {
  constexpr std::size_t most = 1999;  // coverage is then within 0.7% of 90%, at one sigma
  if (rows < 60) return 0;
  return rows < 120 ? 9 : std::min((rows + 199) / 200 * 20 - 1, most);
}

std::size_t count_set_aside(const ingot_table& table, const dataset& data, std::size_t rows, bool has_classes,
                            const fit_options& options) {
  const bool has_probabilities = predicted_classes(table) != 0 || has_loss(table, "binary_cross_entropy");
  const bool can_calibrate = table.predict.run != nullptr && (has_classes || !has_probabilities);
  if (!options.calibration) {
    constexpr std::size_t most_targets = 1000;  // beyond this the scores would swell the weights' file
    const bool is_wanted =
        options.validation != 0 && !data.targets.empty() && table.target_size <= most_targets;
    return can_calibrate && is_wanted ? default_count(rows) : 0;
  }
  const std::size_t count = count_held_out("calibration", *options.calibration, rows, rows);
  if (count != 0 && !can_calibrate)
    io::refuse(
        "{} cannot be calibrated: that takes its 'predict' kernels, and a class or numbers as the target",
        table.name);
  return count;
}

}  // namespace

std::size_t count_held_out(std::string_view use, double fraction, std::size_t rows, std::size_t available) {
  if (!(fraction >= 0 && fraction < 1))
    io::refuse("{} is a fraction from 0 to below 1, not {}", use, fraction);
  if (fraction == 0) return 0;
  const auto count =
      static_cast<std::size_t>(std::max(1.0, std::round(fraction * static_cast<double>(rows))));
  if (count >= available)
    io::refuse("a {} share of {} leaves none of {} to train on", use, fraction, io::count_of(rows, "row"));
  return count;
}

calibration_split set_aside_for_calibration(const ingot_table& table, const dataset& data, bool has_classes,
                                            const fit_options& options) {
  calibration_split parts{.outliers = find_outliers(table, data, options)};
  std::vector<char> calibrates(data.rows() - parts.outliers.size());
  const std::size_t count = count_set_aside(table, data, calibrates.size(), has_classes, options);
  std::ranges::fill(std::span(calibrates).last(count), 1);
  if (count != 0 && !options.validate_on_last_rows)
    random_stream(options.seed, purpose::calibration).shuffle(std::span(calibrates));
  auto next = calibrates.begin();
  for (std::size_t row = 0; row < data.rows(); ++row)
    if (!std::ranges::binary_search(parts.outliers, row))
      (*next++ != 0 ? parts.set_aside : parts.fitted).push_back(row);
  return parts;
}

input_ranges measure_ranges(const ingot_table& table, const samples& inputs, const scaling& units) {
  if (units.by_row != scale_method::none) return {};
  const std::size_t width = inputs.width(), channels = channels_of(table.input);
  std::vector<float> lows(width, HUGE_VALF), highs(width, -HUGE_VALF);
  for (std::size_t first = 0; first < inputs.values.size(); first += width)
    for (std::size_t column = 0; column < width; ++column) {
      lows[column] = std::min(lows[column], inputs.values[first + column]);
      highs[column] = std::max(highs[column], inputs.values[first + column]);
    }

  input_ranges ranges{std::vector(channels, HUGE_VAL), std::vector(channels, -HUGE_VAL)};
  for (std::size_t column = 0; column < width; ++column) {
    const double origin = inputs.origin(column), low = origin + lows[column], high = origin + highs[column];
    // A new row may come as a float even where these were held more finely, about an origin.
    const double rounding = 0x1p-23 * std::max(std::abs(low), std::abs(high));
    const double slack = origin != 0 && high > low ? std::min(rounding, (high - low) / 1000) : rounding;
    const std::size_t channel = column / (width / channels);
    ranges.lows[channel] = std::min(ranges.lows[channel], low - slack);
    ranges.highs[channel] = std::max(ranges.highs[channel], high + slack);
  }
  return ranges;
}

}  // namespace ingot::internal
