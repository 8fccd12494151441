// What record.py wrote for one model.
#pragma once

#include <filesystem>
#include <string>

#include "ir/interpret.hpp"

namespace ingot::test {

/// A file in the folder of recordings.
std::filesystem::path recorded(const std::string& name);

struct recording {
  /// `model` is the qualified name of a variable in models.hpp.
  explicit recording(const std::string& model);

  /// Checks that `results` are just those recorded, each within `tolerance` of its tensor's largest value.
  void check(const ir::named_arrays& results, double tolerance) const;

  std::filesystem::path weights;
  ir::bindings given;        ///< the state_dict, and "input", "target", "black_box" and "cotangent"
  ir::named_arrays initial;  ///< by key, the least and the greatest of many initial values
  /// "output", "logits", "input_gradient", "logit_gradient" and, with a loss, "evaluation_loss",
  /// "training_loss", "gradient/KEY" and "statistics/KEY".
  ir::named_arrays expected;
};

}  // namespace ingot::test
