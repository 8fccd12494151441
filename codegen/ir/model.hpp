// A model as the front end hands it over.
#pragma once

#include <ingot/table.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ir/function.hpp"

namespace ingot::ir {

/// One entry of the state_dict. Unless it is a counter, `parameter(key, shape)` reads it.
struct stored_tensor {
  std::string key;
  extents shape;
  ingot_tensor_kind kind = INGOT_TRAINED;
  double low = 0, high = 0;  ///< initial values are uniform on this range
};

struct layer_summary {
  std::string key, text;
  extents output;  ///< of one sample
  extent parameter_count = 0;
};

struct head_summary {
  ingot_head_kind kind = INGOT_HEAD_OTHER;
  extent targets = 1, components = 1;
  std::vector<double> levels{};
};

/// A loss reads the inputs "target" and, if it takes one, "black_box".
struct objective {
  std::string name;                       ///< as `ingot_table::loss`
  value training;                         ///< a scalar, with dropout and batch statistics
  value evaluation;                       ///< a scalar, with the network as it predicts
  std::vector<named_value> statistics{};  ///< the next value of each INGOT_STATISTIC, by key
  extent target_size = 0, black_box_size = 0;
};

struct model {
  std::string name;  ///< the variable's, with its namespaces
  std::vector<stored_tensor> tensors{};
  value input{};                    ///< ir::input("input", {batch, ...})
  value output{};                   ///< as the network predicts
  std::vector<named_value> taps{};  ///< of the same graph as `output`; "logits" is among them
  std::optional<objective> loss{};
  head_summary head{};
  std::vector<layer_summary> layers{};
  std::optional<ingot_image_recipe> image_recipe{};
  std::uint64_t fingerprint = 0;  ///< the `fingerprint` member of the model's type

  /// Null if there is none.
  [[nodiscard]] value tap(const std::string& wanted) const {
    const auto found = std::ranges::find(taps, wanted, &named_value::name);
    return found == taps.end() ? value{} : found->tensor;
  }
};

}  // namespace ingot::ir
