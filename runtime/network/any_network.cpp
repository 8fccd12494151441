// A network's parameters and metadata, and every way that they change.
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ingot/any_network.hpp>

#include "data/messages.hpp"
#include "network/kernel_calls.hpp"
#include "network/layout.hpp"
#include "network/random.hpp"
#include "network/roles.hpp"
#include "network/scaler.hpp"
#include "network/weights_file.hpp"
#include "uncertainty/stored.hpp"

namespace ingot {

using namespace internal;

namespace {

/// Each tensor is drawn in PyTorch's order, so a seed gives the same network on every instruction set.
parameter_values initial_parameters(const ingot_table& table, std::uint64_t seed) {
  parameter_values parameters{buffer(table.parameters_size), std::vector<std::int64_t>(table.tensor_count)};
  std::vector<float> values;
  for (std::size_t index = 0; index < table.tensor_count; ++index) {
    const ingot_tensor& tensor = table.tensors[index];
    if (is_counter(tensor)) continue;
    random_stream random(seed, purpose::initial_weights, index);
    values.resize(tensor.shape.size);
    for (float& value : values) value = tensor.low + (tensor.high - tensor.low) * random.uniform();
    pack(tensor, values.data(), parameters.flat.data());
  }
  return parameters;
}

std::size_t index_of(const any_network& network, std::string_view key) {
  const auto keys = network.keys();
  const auto found = std::ranges::find(keys, key);
  if (found == keys.end())
    io::refuse("{} has no tensor '{}'; its keys are: {}", network.table().name, key, fmt::join(keys, ", "));
  return static_cast<std::size_t>(found - keys.begin());
}

void check_units(const channel_units& units, std::string_view what, std::size_t channels, std::size_t size) {
  const std::size_t count = units.offsets.size();
  if (units.spreads.size() != count)
    io::refuse("the scaling of the {} has {} offsets but {} spreads", what, count, units.spreads.size());
  if (count > 1 && count != channels && count != size)
    io::refuse("the scaling of the {} has {} offsets and spreads, but the model has {}", what, count,
               channels);
  for (std::size_t i = 0; i < count; ++i)
    if (!std::isfinite(units.offsets[i]) || !std::isnormal(units.spreads[i]) || units.spreads[i] < 0)
      io::refuse(
          "the scaling of the {} has the offset {} and the spread {}: both must be finite, the spread "
          "positive",
          what, units.offsets[i], units.spreads[i]);
}

metadata checked(const ingot_table& table, metadata given) {
  const scaling& units = given.scaling;
  check_units(units.inputs, "inputs", channels_of(table.input), table.input.size);
  const bool mirrors_inputs = table.output.size == table.input.size && units.targets == units.inputs;
  if (!mirrors_inputs) check_units(units.targets, "targets", target_channels(table), target_channels(table));
  if (!units.targets.empty() && class_count(table) != 0) io::refuse("a classifier's target cannot be scaled");
  if (!given.columns.features.empty()) check_input_width(given.columns, table.input.size);
  check_uncertainty(table, given);
  return given;
}

}  // namespace

struct any_network::weights {
  parameter_values values;
  buffer prepared;
};

struct any_network::description {
  description(const ingot_table& table, ingot::metadata given)
      : metadata(checked(table, std::move(given))),
        inputs(metadata.scaling.inputs),
        outputs(output_units(table, metadata.scaling.targets)) {}

  ingot::metadata metadata;
  scaler inputs, outputs;
};

const ingot_table& runnable_table(const ingot_table* table, const char* instruction_sets) {
  if (table == nullptr)
    io::refuse("this CPU cannot run the model's kernels, which were built for {}: build them for this CPU",
               instruction_sets);
  return *table;
}

any_network::any_network(const ingot_table& table, std::uint64_t seed, std::size_t threads)
    : table_(&table), workspace_(table, threads) {
  assign(initial_parameters(table, seed), declared_metadata(table));
}

any_network::any_network(const ingot_table& table, const std::filesystem::path& weights, std::size_t threads)
    : table_(&table), workspace_(table, threads) {
  load(weights);
}

any_network::any_network(const ingot_table& table, parameter_values parameters, std::size_t threads)
    : table_(&table), workspace_(table, threads) {
  assign(std::move(parameters), declared_metadata(table));
}

void any_network::load(const std::filesystem::path& weights) {
  auto [parameters, metadata] = read_weights(weights, *table_);
  assign(std::move(parameters), std::move(metadata));
}

void any_network::load_all_but_head(const std::filesystem::path& weights, std::string_view head) {
  auto [values, metadata] = read_all_but_head(weights, *table_, head, parameters());
  assign(std::move(values), std::move(metadata));
}

void any_network::save(const std::filesystem::path& weights) const {
  write_weights(weights, *table_, {&parameters()}, metadata());
}

std::vector<std::string_view> any_network::keys() const {
  std::vector<std::string_view> keys;
  for (const ingot_tensor& tensor : tensors_of(*table_)) keys.emplace_back(tensor.key);
  return keys;
}

std::vector<float> any_network::get(std::string_view key) const {
  const std::size_t index = index_of(*this, key);
  const ingot_tensor& tensor = table_->tensors[index];
  if (is_counter(tensor)) return {static_cast<float>(parameters().counters[index])};
  std::vector<float> values(tensor.shape.size);
  unpack(tensor, flat_, values.data());
  return values;
}

void any_network::set(std::string_view key, std::span<const float> values) {
  const std::size_t index = index_of(*this, key);
  const ingot_tensor& tensor = table_->tensors[index];
  if (values.size() != tensor.shape.size)
    io::refuse("'{}' has the shape {}, so it takes {} values, not {}", key,
               shape_text(extents_of(tensor.shape)), tensor.shape.size, values.size());
  parameter_values changed = parameters();
  if (is_counter(tensor))
    changed.counters[index] = std::llround(values[0]);
  else
    pack(tensor, values.data(), changed.flat.data());
  ingot::metadata described = metadata();
  described.calibration = {};
  assign(std::move(changed), std::move(described));
}

const parameter_values& any_network::parameters() const noexcept { return weights_->values; }

const metadata& any_network::metadata() const noexcept { return description_->metadata; }

void any_network::set_scaling(ingot::scaling scaling) {
  ingot::metadata changed = metadata();
  changed.scaling = std::move(scaling);
  changed.settled = settled_scaling::all;
  changed.calibration = {};
  set_metadata(std::move(changed));
}

void any_network::set_metadata(ingot::metadata metadata) {
  adopt(std::make_shared<description>(*table_, std::move(metadata)));
}

void any_network::assign(parameter_values parameters, ingot::metadata metadata) {
  if (parameters.flat.size() != table_->parameters_size || parameters.counters.size() != table_->tensor_count)
    io::refuse("these parameters are not those of {}", table_->name);
  auto described = std::make_shared<description>(*table_, std::move(metadata));
  buffer prepared = prepare(table_->for_prediction, parameters.flat.data(), workspace_.threads_);
  weights_ = std::make_shared<weights>(weights{std::move(parameters), std::move(prepared)});
  flat_ = weights_->values.flat.data();
  prepared_ = weights_->prepared.data();
  adopt(std::move(described));
}

void any_network::adopt(std::shared_ptr<const description> described) noexcept {
  description_ = std::move(described);
  const ingot::scaling& units = description_->metadata.scaling;
  scaling_ = {description_->inputs.view(), description_->outputs.view(), units.by_row, units.outputs_by_row};
  calibration_ = description_->metadata.calibration.view();
  is_scaled_ = units != ingot::scaling{} || calibration_.changes_probabilities();
  predict_ = table_->predict.run;
  if (predict_ != nullptr && calibration_.changes_probabilities()) predict_ = logits_of(*table_).run;
}

}  // namespace ingot
