// All that goes into an export, before it is text.
#pragma once

#include <ingot/export/description.hpp>
#include <span>

#include "export/read_weights.hpp"
#include "passes/pipeline.hpp"

namespace ingot::exporter {

struct options {
  std::string name;  ///< what the C names start with
  bool intervals = false, jacobian = false;
};

struct target_plan {
  const ir::target* machine;
  std::shared_ptr<const passes::kernel> predict, jacobian{};
  std::vector<float> constants{};
};

struct plan {
  options asked;
  const ir::model& model;
  const ingot::metadata& metadata;
  exported::description description;  ///< points into the `trained_model`
  std::vector<target_plan> targets{};
};

/// Throws if the model or its weights cannot give what is asked for.
plan make_plan(const options& asked, const ir::model& model, const trained_model& trained,
               std::span<const ir::target* const> machines);

}  // namespace ingot::exporter
