#include "network/roles.hpp"

namespace ingot::internal {
namespace {

bool is_distribution(ingot_head_kind kind) {
  return kind == INGOT_HEAD_NORMAL || kind == INGOT_HEAD_SIGMA || kind == INGOT_HEAD_MIXTURE ||
         kind == INGOT_HEAD_LAPLACE_MIXTURE || kind == INGOT_HEAD_QUANTILES;
}

}  // namespace

std::size_t class_count(const ingot_table& table) {
  if (has_loss(table, "cross_entropy") || has_loss(table, "dirichlet_loss")) return table.head.targets;
  return has_loss(table, "binary_cross_entropy") && table.target_size == 1 ? 2 : 0;
}

std::size_t output_classes(const ingot_table& table) {
  if (table.head.kind == INGOT_HEAD_SOFTMAX) return table.output.size;
  const bool is_probability = table.loss == nullptr || has_loss(table, "binary_cross_entropy");
  return table.head.kind == INGOT_HEAD_SIGMOID && table.output.size == 1 && is_probability ? 2 : 0;
}

std::size_t predicted_classes(const ingot_table& table) {
  return has_loss(table, "dirichlet_loss") ? table.head.targets : output_classes(table);
}

ingot_head head_of(const ingot_table& table) {
  ingot_head head = table.head;
  const bool wraps = head.kind == INGOT_HEAD_SIGMA || head.kind == INGOT_HEAD_CONCENTRATION;
  if (wraps && table.black_box_size == 0) head.kind = INGOT_HEAD_OTHER;
  return head;
}

bool can_scale_targets(const ingot_table& table) {
  return !has_loss(table, "custom") &&
         (table.head.kind == INGOT_HEAD_LINEAR || is_distribution(table.head.kind));
}

bool can_reconstruct(const ingot_table& table) {
  return table.target_size == table.input.size && table.output.size == table.input.size &&
         table.black_box_size == 0 && class_count(table) == 0;
}

std::size_t target_channels(const ingot_table& table) {
  return is_distribution(table.head.kind) ? table.head.targets : channels_of(table.output);
}

channel_units output_units(const ingot_table& table, const channel_units& targets) {
  const ingot_head& head = table.head;
  if (targets.empty() || !is_distribution(head.kind)) return targets;

  channel_units outputs;
  const auto add = [&](std::size_t count, bool shifted, bool stretched) {
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t target = i % targets.offsets.size();
      outputs.offsets.push_back(shifted ? targets.offsets[target] : 0);
      outputs.spreads.push_back(stretched ? targets.spreads[target] : 1);
    }
  };
  const auto add_weights = [&](std::size_t count) { add(count, false, false); };
  const auto add_widths = [&](std::size_t count) { add(count, false, true); };
  // Round a black box, a location is a distance from the box's prediction.
  const auto add_locations = [&](std::size_t count) { add(count, table.black_box_size == 0, true); };

  const std::size_t each = head.components * head.targets;
  if (head.kind == INGOT_HEAD_MIXTURE || head.kind == INGOT_HEAD_LAPLACE_MIXTURE)
    add_weights(head.components);
  if (head.kind != INGOT_HEAD_SIGMA) add_locations(each);
  if (head.kind != INGOT_HEAD_QUANTILES) add_widths(each);
  if (head.kind == INGOT_HEAD_LAPLACE_MIXTURE) add_weights(each);
  return outputs;
}

}  // namespace ingot::internal
