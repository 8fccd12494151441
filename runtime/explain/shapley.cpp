// Shapley values, sampled: each window's mean contribution as the baseline turns into the input in a random
// order (Castro, Gómez and Tejada 2009).
//
// A copy goes from the baseline to the input and then back in the same order. The way back measures the
// reverse order, which cancels all the variance that interactions of two windows cause.
#include <algorithm>
#include <numeric>

#include "explain/edited_rows.hpp"
#include "explain/estimate.hpp"
#include "explain/methods.hpp"
#include "network/random.hpp"

namespace ingot::internal {
namespace {

/// One copy's way there and back.
struct round_trip {
  std::vector<std::size_t> order;
  std::vector<double> gains;  // on the way there, in that order
  double value;               // where the copy now is
};

}  // namespace

attribution shapley(const question& row) {
  const window_grid& windows = row.asked.windows;
  const std::size_t players = windows.size(), samples = row.asked.samples;
  edited_rows copies(row.kernels, row.explained, row.asked.baseline, samples);
  std::vector<round_trip> trips(
      copies.size(), {std::vector<std::size_t>(players), std::vector<double>(players), row.baseline_value});
  std::vector<estimate> estimates(players);

  for (std::size_t first = 0; first < samples; first += copies.size()) {
    const std::size_t busy = std::min(copies.size(), samples - first);
    for (std::size_t copy = 0; copy < busy; ++copy) {
      std::iota(trips[copy].order.begin(), trips[copy].order.end(), 0);
      random_stream(row.asked.options.seed, purpose::order, first + copy)
          .shuffle(std::span(trips[copy].order));
    }
    for (const bool returns : {false, true})
      for (std::size_t step = 0; step < players; ++step) {
        for (std::size_t copy = 0; copy < busy; ++copy)
          copies.put(copy, windows[trips[copy].order[step]], returns ? row.asked.baseline : row.input);
        const std::span<const double> values = copies.evaluate(busy);
        for (std::size_t copy = 0; copy < busy; ++copy) {
          round_trip& trip = trips[copy];
          const double change = values[copy] - std::exchange(trip.value, values[copy]);
          if (returns)
            estimates[trip.order[step]].add((trip.gains[step] - change) / 2);
          else
            trip.gains[step] = change;
        }
      }
  }

  attribution shares = shared_out(estimates, windows, row.input.size());
  shares.gap = completeness_gap(row, shares.values);
  return shares;
}

}  // namespace ingot::internal
