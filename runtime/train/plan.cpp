#include "train/plan.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "data/messages.hpp"
#include "train/stepper.hpp"

namespace ingot::internal {
namespace {

constexpr std::size_t longest_run = std::size_t{1} << 50;

std::size_t divide_up(std::size_t count, std::size_t by) { return (count + by - 1) / by; }

std::size_t positive(std::string_view name, std::size_t value) {
  if (value == 0) io::refuse("{} must be at least 1", name);
  return std::min(value, longest_run);
}

std::size_t in_steps(std::string_view name, std::size_t epochs, std::size_t steps_per_epoch) {
  return std::min(positive(name, epochs), longest_run / steps_per_epoch) * steps_per_epoch;
}

/// How many steps take about `cycles`, from 1 to `most`.
std::size_t steps_in(double cycles, double cycles_per_step, std::size_t most) {
  return static_cast<std::size_t>(std::clamp(cycles / cycles_per_step, 1.0, static_cast<double>(most)));
}

}  // namespace

plan::plan(const ingot_table& table, std::size_t training_rows, bool validates, const fit_options& options) {
  if (options.epochs && options.steps) io::refuse("give either epochs or steps, not both");
  batch = std::min(positive("the batch", options.batch.value_or(training_rows > 100'000 ? 256 : 32)),
                   training_rows);
  steps_per_epoch = divide_up(training_rows, batch);
  largest_batch = batch;
  // One row has no variance for batch norm to divide by.
  if (table.statistics_size != 0 && batch > 1 && training_rows % batch == 1) {
    --steps_per_epoch;
    ++largest_batch;
  }

  std::optional<std::size_t> length;
  if (options.epochs) length = in_steps("epochs", *options.epochs, steps_per_epoch);
  if (options.steps) length = positive("steps", *options.steps);

  // Checks fall at the ends of epochs. Where those are short and cheap, a check waits for 100 steps, or for
  // a hundredth of a short run.
  constexpr double cycles_per_check = 1e9, cycles_per_tick = 5e7, least_cycles_per_step = 1000;
  const double cycles_per_step =
      table.train.cycles_per_row * static_cast<double>(batch) + least_cycles_per_step;
  const std::size_t wanted = steps_in(cycles_per_check, cycles_per_step,
                                      std::clamp<std::size_t>(length.value_or(longest_run) / 100, 1, 100));
  check_every = positive("check_every",
                         options.check_every.value_or(divide_up(wanted, steps_per_epoch) * steps_per_epoch));
  tick_every = steps_in(cycles_per_tick, cycles_per_step, longest_run);

  // Cheap checks see little progress and much noise, so it takes more of them to be sure of a stall.
  const bool checks_are_cheap =
      check_every < 1000 && static_cast<double>(check_every) * cycles_per_step < cycles_per_check / 2;
  patience = positive("patience", options.patience.value_or(checks_are_cheap ? 60 : 8));
  plateau_patience = divide_up(patience, 4);
  const std::size_t most_checks = (checks_are_cheap ? 200 : 20) * (validates ? 5 : 1);
  steps = length.value_or(std::min(check_every, longest_run / most_checks) * most_checks);

  rate = choose_rate(table, options.optimizer, options.rate);
  schedule = options.schedule.value_or(length || options.rate ? schedule::constant
                                       : validates            ? schedule::plateau
                                                              : schedule::cosine);
  if (schedule == schedule::plateau && !validates) io::refuse("the plateau schedule needs validation rows");
  decay = options.decay;
  if (!(decay > 0 && decay <= 1)) io::refuse("the decay is {}, but must be above 0 and at most 1", decay);
  decay_every = options.decay_epochs ? in_steps("decay_epochs", *options.decay_epochs, steps_per_epoch)
                                     : divide_up(steps, 3);
}

double plan::rate_at(std::size_t done, std::size_t plateaus) const {
  switch (schedule) {
    case schedule::constant: break;
    case schedule::cosine:
      return rate *
             (1 + std::cos(std::numbers::pi * static_cast<double>(done) / static_cast<double>(steps))) / 2;
    case schedule::step: {
      const std::size_t decays = done / decay_every;
      return rate * std::pow(decay, static_cast<double>(decays));
    }
    case schedule::plateau: return std::ldexp(rate, -static_cast<int>(plateaus));
  }
  return rate;
}

std::size_t plan::next_decay(std::size_t done) const {
  return schedule == schedule::step ? next_multiple(done, decay_every) : steps;
}

}  // namespace ingot::internal
