#include "train/stepper.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "data/finite.hpp"
#include "data/messages.hpp"
#include "network/kernel_calls.hpp"
#include "network/layout.hpp"
#include "network/random.hpp"

namespace ingot::internal {
namespace {

constexpr std::size_t vector_floats = 16;
/// Subtracting this from 1 changes no double.
constexpr double negligible = 0x1p-60;

bool is_adam(const optimizer& rule) {
  return rule.rule == update_rule::adam || rule.rule == update_rule::adamw;
}

void check_range(std::string_view name, double value, double below = HUGE_VAL) {
  if (!(value >= 0 && value < below))
    io::refuse("{} is {}, but must be {}", name, value,
               below == 1 ? "from 0 to below 1" : "finite and not negative");
}

/// Whether some statistic of a batch takes just one value from each row, as after a dense layer.
bool has_statistic_of_single_values(const ingot_table& table) {
  for (const ingot_tensor& tensor : tensors_of(table))
    for (const ingot_layer& layer : layers_of(table))
      if (tensor.kind == INGOT_STATISTIC && layer_key_of(tensor) == layer.key)
        if (layer.output.size == tensor.shape.size) return true;
  return false;
}

/// A large buffer gets its pages when it is first written, which could make the first step ten times as long.
buffer resident(buffer memory) {
  std::ranges::fill(memory.values(), 0.0F);
  return memory;
}

ingot_call call_on(const row_block& rows, const ingot_share* share) {
  ingot_call call{};
  call.rows = rows.rows;
  call.input = rows.inputs;
  call.target = rows.targets;
  call.black_box = rows.black_box;
  call.share = share;
  return call;
}

}  // namespace

void check_trainable(const ingot_table& table) {
  if (table.loss == nullptr) io::refuse("{} has no loss, so it cannot be trained", table.name);
  if (table.trained_size == 0) io::refuse("{} has no parameters to train", table.name);
  require_kernel(table, table.train, "train");
}

double choose_rate(const ingot_table& table, const optimizer& rule, std::optional<double> given) {
  if (given) {
    check_range("the rate", *given);
    return *given;
  }
  if (rule.rule == update_rule::sgd) return 0.01;
  // An adaptive rule moves every weight by about the rate, so a unit moves in proportion to the layer's
  // width, which is about the root of the parameter count.
  double parameters = 0;
  for (const ingot_tensor& tensor : tensors_of(table))
    if (tensor.kind == INGOT_TRAINED) parameters += static_cast<double>(tensor.shape.size);
  const double rate = std::clamp(0.3 / std::sqrt(parameters), 0.001, 0.01);
  return rule.rule == update_rule::adagrad ? 10 * rate : rate;
}

optimizer completed(optimizer rule) {
  rule.weight_decay = rule.weight_decay.value_or(rule.rule == update_rule::adamw ? 0.01 : 0);
  rule.epsilon = rule.epsilon.value_or(rule.rule == update_rule::adagrad ? 1e-10 : 1e-8);
  check_range("the momentum", rule.momentum, 1);
  check_range("the weight decay", *rule.weight_decay);
  check_range("beta1", rule.beta1, 1);
  check_range("beta2", rule.beta2, 1);
  check_range("the clipping norm", rule.clip);
  if (!std::isnormal(static_cast<float>(*rule.epsilon)) || *rule.epsilon < 0)
    io::refuse("epsilon is {}, but must be a positive float", *rule.epsilon);
  if (rule.momentum != 0 && rule.rule != update_rule::sgd)
    io::refuse("only the optimizer sgd takes a momentum");
  return rule;
}

stepper::stepper(const any_network& network, const optimizer& rule, std::uint64_t seed, std::size_t threads)
    : table_(network.table()),
      rule_(completed(rule)),
      first_seed_(random_stream(seed, purpose::dropout).next()),
      threads_(threads),
      needs_two_rows_(has_statistic_of_single_values(table_)),
      state_{.parameters = network.parameters().flat,
             .first = resident(buffer(is_adam(rule) || rule.momentum != 0 ? table_.trained_size : 0)),
             .second = resident(buffer(rule.rule != update_rule::sgd ? table_.trained_size : 0)),
             .first_counters = network.parameters().counters},
      gradient_(resident(buffer(table_.trained_size))),
      statistics_(table_.statistics_size) {
  update_.rule = is_adam(rule) ? INGOT_ADAM : rule.rule == update_rule::sgd ? INGOT_SGD : INGOT_ADAGRAD;
  update_.count = table_.trained_size;
  update_.gradient = gradient_.data();
  update_.gradient_scale = update_.shrink = update_.second_scale = 1;
  update_.weight_decay = rule.rule == update_rule::adamw ? 0 : static_cast<float>(*rule_.weight_decay);
  update_.epsilon = static_cast<float>(*rule_.epsilon);
  update_.beta1 = is_adam(rule) ? rule.beta1 : rule.momentum;
  update_.beta2 = rule.beta2;
  restore();
}

void stepper::restore() {
  update_.parameters = state_.parameters.data();
  update_.first = state_.first.data();
  update_.second = state_.second.data();
  // The same multiplications as an unbroken run made, for the same bits.
  beta1_power_ = beta2_power_ = 1;
  for (std::size_t done = 0; done < state_.updates; ++done) advance_bias_corrections();
}

void stepper::reserve(std::size_t batch_rows, std::size_t evaluated_rows) {
  // Each worker clears a gradient of its own, which is then read back by another core.
  constexpr double overhead_per_parameter = 2, update_cycles_per_parameter = 1;
  const auto parameters = static_cast<double>(table_.trained_size);
  batch_team_ = team(workers_for(table_.train.cycles_per_row * static_cast<double>(batch_rows), threads_,
                                 overhead_per_parameter * parameters));
  evaluation_team_ = team_for(table_.evaluate, evaluated_rows, threads_);
  update_team_ = team(workers_for(update_cycles_per_parameter * parameters, batch_team_.workers()));
  scratch_ =
      resident(buffer::of_bytes(std::max(table_.train.workspace_size(batch_rows, batch_team_.workers()),
                                         workspace_bytes(table_.evaluate, evaluated_rows, threads_))));
}

float stepper::compute_gradient(const row_block& rows, const ingot_share* share) {
  if (needs_two_rows_ && (share != nullptr ? share->total_rows : rows.rows) == 1)
    io::refuse("batch norm cannot train on a batch of one row, which has no variance");
  float loss = 0;
  ingot_call call = call_on(rows, share);
  call.parameters = state_.parameters.data();
  call.gradient = gradient_.data();
  call.loss = &loss;
  call.statistics = statistics_.data();
  call.seed = first_seed_ + random_stream::golden * state_.passes++;
  call.workspace = scratch_.data();
  call.team = batch_team_.handle();
  table_.train.run(&call);
  std::ranges::copy(statistics_.values(), state_.parameters.data() + table_.trained_size);
  return loss;
}

float stepper::evaluate(const row_block& rows, const ingot_share* share) {
  float loss = 0;
  ingot_call call = call_on(rows, share);
  call.parameters = state_.parameters.data();
  call.loss = &loss;
  call.workspace = scratch_.data();
  call.team = evaluation_team_.handle();
  table_.evaluate.run(&call);
  return loss;
}

void stepper::advance_bias_corrections() {
  if (beta1_power_ > negligible) {
    beta1_power_ *= rule_.beta1;
    rate_correction_ = 1 / (1 - beta1_power_);
  }
  if (beta2_power_ > negligible) {
    beta2_power_ *= rule_.beta2;
    update_.second_scale = static_cast<float>(1 / std::sqrt(1 - beta2_power_));
  }
}

bool stepper::update(double rate) {
  ++state_.updates;
  if (rule_.clip != 0) {
    const double norm = std::sqrt(table_.squared_norm(gradient_.data(), gradient_.size()));
    update_.gradient_scale = static_cast<float>(std::min(rule_.clip / (norm + 1e-6), 1.0));
  }
  if (rule_.rule == update_rule::adamw) update_.shrink = static_cast<float>(1 - rate * *rule_.weight_decay);
  if (update_.rule == INGOT_ADAM) {
    advance_bias_corrections();
    rate *= rate_correction_;
  }
  update_.rate = static_cast<float>(rate);
  return update_team_.workers() == 1 ? table_.update(&update_) != 0 : update_on_threads(update_);
}

bool stepper::update_on_threads(const ingot_update& whole) const {
  std::atomic<bool> finite = true;
  update_team_.split(whole.count / vector_floats, [&](std::size_t begin, std::size_t end) {
    const std::size_t offset = begin * vector_floats;
    ingot_update part = whole;
    part.count = (end - begin) * vector_floats;
    part.parameters += offset;
    part.gradient += offset;
    if (part.first != nullptr) part.first += offset;
    if (part.second != nullptr) part.second += offset;
    if (table_.update(&part) == 0) finite = false;
  });
  return finite;
}

bool stepper::statistics_are_finite() const { return all_finite(statistics_.values()); }

parameter_values stepper::with_counters(buffer flat, std::size_t passes) const {
  parameter_values values{std::move(flat), state_.first_counters};
  for (std::size_t index = 0; index < table_.tensor_count; ++index)
    if (table_.tensors[index].kind == INGOT_COUNTER)
      values.counters[index] += static_cast<std::int64_t>(passes);
  return values;
}

void refuse_divergence(std::string_view what, std::size_t step) {
  io::refuse("training stopped at step {}, as {} not finite; try a lower rate, clipping or scaling the data",
             step, what);
}

}  // namespace ingot::internal
