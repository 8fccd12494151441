#include "export/read_weights.hpp"

#include "network/layout.hpp"

namespace ingot::exporter {

trained_model::trained_model(const ir::model& model, const std::filesystem::path& weights)
    : table_(describe(model)), network_(table_, weights, 1) {}

ingot_shape trained_model::shape(std::span<const ir::extent> sizes) {
  const auto& kept = extents_.emplace_back(sizes.begin(), sizes.end());
  return {kept.size(), kept.data(), static_cast<std::size_t>(ir::volume(sizes))};
}

/// A table with no kernels, whose parameters lie as PyTorch's do.
ingot_table trained_model::describe(const ir::model& model) {
  const auto sample = [&](ir::value rows) { return shape(std::span(rows->shape).subspan(1)); };
  ingot_table table{};
  for (const auto& [key, sizes, kind, low, high] : model.tensors) {
    const auto& axes = axes_.emplace_back(schedule::axes_of(sizes, schedule::row_major(sizes, 1)));
    tensors_.push_back(
        {key.c_str(), shape(sizes), kind, 0, 0, table.parameters_size, axes.size(), axes.data()});
    table.parameters_size += ir::round_up(ir::volume(sizes), schedule::line);
  }
  for (const auto& [key, text, output, count] : model.layers)
    layers_.push_back({key.c_str(), text.c_str(), shape(output), static_cast<std::size_t>(count)});
  for (const auto& [name, tensor] : model.taps) taps_.push_back({name.c_str(), sample(tensor), {}, {}});

  table.name = model.name.c_str();
  table.input = sample(model.input);
  table.output = sample(model.output);
  table.head = {model.head.kind, static_cast<std::size_t>(model.head.targets),
                static_cast<std::size_t>(model.head.components), model.head.levels.data()};
  if (model.loss) {
    table.loss = model.loss->name.c_str();
    table.target_size = model.loss->target_size;
    table.black_box_size = model.loss->black_box_size;
  }
  table.image_recipe = model.image_recipe ? &*model.image_recipe : nullptr;
  table.tensor_count = tensors_.size();
  table.tensors = tensors_.data();
  table.layer_count = layers_.size();
  table.layers = layers_.data();
  table.tap_count = taps_.size();
  table.taps = taps_.data();
  return table;
}

ir::named_arrays trained_model::parameters() const {
  ir::named_arrays arrays;
  for (const ingot_tensor& tensor : tensors_) {
    if (internal::is_counter(tensor)) continue;
    const std::vector<float> values = network_.get(tensor.key);
    arrays[tensor.key].assign(values.begin(), values.end());
  }
  return arrays;
}

}  // namespace ingot::exporter
