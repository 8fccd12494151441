// What a model's head and loss mean for its targets and outputs.
#pragma once

#include <ingot/table.h>

#include <cstddef>
#include <ingot/metadata.hpp>
#include <string_view>

namespace ingot::internal {

inline bool has_loss(const ingot_table& table, std::string_view name) {
  return table.loss != nullptr && table.loss == name;
}

/// Whether the network ends in a softmax or a sigmoid, so that its logits are not its outputs.
inline bool has_logits(const ingot_table& table) {
  return table.head.kind == INGOT_HEAD_SOFTMAX || table.head.kind == INGOT_HEAD_SIGMOID;
}

/// How many classes a target chooses among; 0 unless it is a class.
std::size_t class_count(const ingot_table& table);

/// How many classes the outputs are probabilities of; a lone sigmoid has two. 0 for any other model.
std::size_t output_classes(const ingot_table& table);

/// How many classes a model gives probabilities of, or wraps a box's probabilities of.
std::size_t predicted_classes(const ingot_table& table);

/// With no loss, a head that would wrap a black box has none, and its outputs are just values.
ingot_head head_of(const ingot_table& table);

/// Whether shifting and stretching the targets only shifts and stretches what the network must learn.
bool can_scale_targets(const ingot_table& table);

/// Whether the network can be trained to reconstruct its input.
bool can_reconstruct(const ingot_table& table);

/// How many units scale a sample: one for each column of a vector, or for each channel.
inline std::size_t channels_of(const ingot_shape& shape) { return shape.rank == 0 ? 1 : shape.extents[0]; }
std::size_t target_channels(const ingot_table& table);

/// The units of a row of outputs: a location has its target's, a width only the spread, a weight none.
channel_units output_units(const ingot_table& table, const channel_units& targets);

}  // namespace ingot::internal
