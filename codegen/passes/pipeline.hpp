// From a model to scheduled kernels.
#pragma once

#include <functional>
#include <optional>

#include "passes/entries.hpp"
#include "schedule/flat_vector.hpp"

namespace ingot::passes {

struct options {
  const ir::target& machine;
  std::set<kernel_group> groups;
  /// Gets the IR after each pass, with a title such as "train: simplify".
  std::function<void(const std::string& title, const ir::function& results)> after_pass{};
};

struct kernel {
  schedule::program any_rows;
  std::optional<schedule::program> one_row{};
  ir::extent few_rows = 0;  ///< up to this many, `one_row` repeated is the faster
};

struct prepared_values {
  schedule::program prepare;
  ir::extent size = 0;
};

struct compiled_model {
  ir::model source;
  schedule::flat_vector parameters{};
  std::map<std::string, std::shared_ptr<const kernel>> kernels{};  ///< by entry; equal entries share one
  std::map<kernel_group, prepared_values> preparations{};
};

compiled_model compile(const ir::model& model, const options& settings);

}  // namespace ingot::passes
