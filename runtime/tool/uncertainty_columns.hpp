// The columns that say how sure a prediction is.
#pragma once

#include <functional>
#include <ingot/uncertainty/predictor.hpp>
#include <optional>
#include <string>
#include <vector>

#include "tool/result_writer.hpp"

namespace ingot::tool {

struct added_column {
  std::string name;
  std::function<cell(const prediction&)> value;
};

/// What follows the means or the probabilities. With `only_numbers`, a set is a 0 or a 1 for each class.
std::vector<added_column> uncertainty_columns(const predictor& model, std::optional<double> level,
                                              bool only_numbers);

}  // namespace ingot::tool
