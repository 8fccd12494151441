#pragma once

#include <cstddef>
#include <ingot/fit.hpp>

namespace ingot::internal {

/// A run's options with every default filled in. It depends on the options, the model and the numbers of
/// rows, never on the clock or the threads.
struct plan {
  plan(const ingot_table& table, std::size_t training_rows, bool validates, const fit_options& options);

  /// The rate of the step after `done` steps, with `plateaus` stalls of the validation loss so far.
  double rate_at(std::size_t done, std::size_t plateaus) const;

  /// The rate holds from `done` until this step; only a cosine changes before.
  std::size_t next_decay(std::size_t done) const;

  std::size_t batch, steps_per_epoch;
  std::size_t largest_batch;  ///< one more than `batch` if a last row joins it
  std::size_t steps;
  std::size_t check_every;
  std::size_t tick_every;  ///< steps between looks at the clock and the signals
  std::size_t patience, plateau_patience;

  double rate;
  ingot::schedule schedule;
  double decay;
  std::size_t decay_every;
};

inline std::size_t next_multiple(std::size_t after, std::size_t step) { return (after / step + 1) * step; }

}  // namespace ingot::internal
