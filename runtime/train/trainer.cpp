#include <cmath>
#include <ingot/trainer.hpp>

#include "data/finite.hpp"
#include "data/messages.hpp"
#include "network/data_checks.hpp"
#include "network/kernel_calls.hpp"
#include "network/roles.hpp"
#include "train/stepper.hpp"

namespace ingot {

using namespace internal;

struct trainer::state {
  state(any_network& trained, const trainer_options& options)
      : network(trained),
        table(trained.table()),
        rule(options.optimizer),
        rate(choose_rate(table, rule, options.rate)),
        scaler(table, trained.metadata().scaling),
        steps(trained, rule, options.seed, thread_limit(options.threads)) {
    reserve(options.batch);
  }

  void reserve(std::size_t rows) {
    steps.reserve(rows);
    if (!scaler.changes_nothing()) scaled = row_storage(table, rows, false);
    room = rows;
  }

  row_block checked(const minibatch& batch) const {
    const std::size_t rows = count_rows(batch.inputs.size(), table.input.size, "inputs");
    if (rows == 0) io::refuse("a batch needs at least one row");
    const auto targets = batch.targets.empty() && can_reconstruct(table) ? batch.inputs : batch.targets;
    check_rows(targets.size(), rows, table.target_size, "targets");
    check_rows(batch.black_box.size(), rows, table.black_box_size, "black box's predictions");
    return {rows, batch.inputs.data(), targets.data(), batch.black_box.data()};
  }

  row_block in_network_units(const row_block& given) {
    if (scaler.changes_nothing()) return given;
    for (std::size_t row = 0; row < given.rows; ++row) {
      const row_block one = given.slice(table, row, 1);
      scaler.scale(one.inputs, one.targets, one.black_box, scaled, row);
    }
    return scaled.block(given.rows);
  }

  [[noreturn]] void diverge(std::string_view what) {
    has_diverged = true;
    refuse_divergence(what, steps.state().passes);
  }

  any_network& network;
  const ingot_table& table;
  optimizer rule;
  double rate;
  row_scaler scaler;
  stepper steps;
  row_storage scaled{};
  std::size_t room = 0;
  bool has_changed = false, has_diverged = false;
};

trainer::trainer(any_network& network, const trainer_options& options) {
  check_trainable(network.table());
  if (options.batch == 0 || options.batch > UINT32_MAX) io::refuse("a trainer's batch is a number of rows");
  state_ = std::make_unique<state>(network, options);
}

trainer::~trainer() {
  if (state_->has_changed && !state_->has_diverged && all_finite(state_->steps.state().parameters.values()))
    hand_back();
}

float trainer::step(const minibatch& rows) {
  const float loss = compute_gradients(rows);
  update();
  return loss;
}

float trainer::compute_gradients(const minibatch& rows) {
  state& self = *state_;
  const row_block given = self.checked(rows);
  if (given.rows > self.room) self.reserve(given.rows);
  const row_block block = self.in_network_units(given);
  check_target_values(self.table, {block.targets, block.rows * self.table.target_size});
  self.has_changed = true;
  const float loss = self.steps.compute_gradient(block);
  if (!std::isfinite(loss)) self.diverge("the loss is");
  return loss;
}

void trainer::update() {
  state_->has_changed = true;
  if (!state_->steps.update(state_->rate)) state_->diverge("a parameter is");
}

void trainer::set_rate(double rate) { state_->rate = choose_rate(state_->table, state_->rule, rate); }

std::span<float> trainer::parameters() {
  state_->has_changed = true;
  return state_->steps.state().parameters.values().first(state_->table.trained_size);
}

std::span<float> trainer::gradients() { return state_->steps.gradient(); }

void trainer::hand_back() {
  state& self = *state_;
  const step_state& now = self.steps.state();
  if (self.has_diverged || !all_finite(now.parameters.values())) self.diverge("a value is");
  metadata described = self.network.metadata();
  described.settled = settled_scaling::all;
  described.calibration = {};
  described.ranges = {};
  self.network.assign(self.steps.with_counters(now.parameters, now.passes), std::move(described));
  self.has_changed = false;
}

}  // namespace ingot
