// Reads a weights file with the runtime's own reader, for a model that has no compiled kernels.
#pragma once

#include <deque>
#include <filesystem>
#include <ingot/any_network.hpp>
#include <vector>

#include "ir/interpret.hpp"
#include "ir/model.hpp"
#include "schedule/layout.hpp"

namespace ingot::exporter {

class trained_model {
 public:
  /// Throws as `network::load` does. `model` must outlive this object.
  trained_model(const ir::model& model, const std::filesystem::path& weights);
  trained_model(const trained_model&) = delete;
  trained_model& operator=(const trained_model&) = delete;

  /// It has metadata and parameters, but cannot predict.
  [[nodiscard]] const any_network& network() const { return network_; }
  [[nodiscard]] ir::named_arrays parameters() const;

 private:
  ingot_shape shape(std::span<const ir::extent> sizes);
  ingot_table describe(const ir::model& model);

  // What the table points to.
  std::deque<std::vector<std::size_t>> extents_;
  std::deque<std::vector<ingot_axis>> axes_;
  std::vector<ingot_tensor> tensors_;
  std::vector<ingot_layer> layers_;
  std::vector<ingot_tap> taps_;

  ingot_table table_;
  any_network network_;
};

}  // namespace ingot::exporter
