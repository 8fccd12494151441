#pragma once

#include <ingot/table.h>

#include <cstddef>
#include <cstdint>
#include <ingot/any_network.hpp>
#include <ingot/optimizer.hpp>
#include <ingot/process_group.hpp>

#include "network/team.hpp"
#include "train/scaled_rows.hpp"

namespace ingot::internal {

/// All that one step hands to the next.
struct step_state {
  buffer parameters;
  buffer first, second;                      ///< the optimiser's moments; empty if its rule has none
  std::vector<std::int64_t> first_counters;  ///< batch norm's, before the first pass
  std::size_t passes = 0, updates = 0;
};

/// Throws unless the model has a loss and its training kernels.
void check_trainable(const ingot_table& table);

/// The learning rate, checked, or a default for the rule and the model.
double choose_rate(const ingot_table& table, const optimizer& rule, std::optional<double> given);

/// The optimiser with nothing left to a default. Throws if a setting is out of range.
optimizer completed(optimizer rule);

/// Runs the training kernels on a copy of a network's parameters. Only `reserve` allocates.
class stepper {
 public:
  stepper(const any_network& network, const optimizer& rule, std::uint64_t seed, std::size_t threads);

  /// Makes room for batches and for evaluations of so many rows, and decides how many threads pay.
  void reserve(std::size_t batch_rows, std::size_t evaluated_rows = 0);

  /// Returns the mean loss. With a `share`, `rows` are that part of a larger batch.
  float compute_gradient(const row_block& rows, const ingot_share* share = nullptr);
  /// Returns whether every parameter is still finite.
  bool update(double rate);
  float evaluate(const row_block& rows, const ingot_share* share = nullptr);

  bool statistics_are_finite() const;
  /// `flat` with the counters as they stood after `passes` passes.
  parameter_values with_counters(buffer flat, std::size_t passes) const;

  step_state& state() { return state_; }
  /// Call after replacing the contents of `state()`.
  void restore();
  std::span<float> gradient() { return gradient_.values(); }
  std::size_t workers() const { return batch_team_.workers(); }

 private:
  void advance_bias_corrections();
  bool update_on_threads(const ingot_update& whole) const;

  const ingot_table& table_;
  optimizer rule_;
  std::uint64_t first_seed_;
  std::size_t threads_;
  bool needs_two_rows_;
  step_state state_;
  buffer gradient_, statistics_, scratch_;
  team batch_team_, evaluation_team_, update_team_;
  ingot_update update_{};
  double beta1_power_ = 1, beta2_power_ = 1;  ///< to the number of updates, until too small to matter
  double rate_correction_ = 1;
};

/// Says that training met a value that is not finite.
[[noreturn]] void refuse_divergence(std::string_view what, std::size_t step);

}  // namespace ingot::internal
