// The flat vector of a model's parameters.
#pragma once

#include "ir/model.hpp"
#include "schedule/program.hpp"

namespace ingot::schedule {

/// Trained parameters, then statistics, then frozen values, each starting on a cache line.
struct flat_vector {
  std::map<std::string, buffer_handle> tensors{};  ///< by key; counters have none
  extent size = 0, trained_size = 0, statistics_size = 0;
};

/// `leaves` gives the shape in which the kernels read a parameter, and `lanes` its lane dimension, by key.
/// One that they leave out is laid out as it is declared.
flat_vector lay_out_parameters(const ir::model& model, const std::map<std::string, ir::value>& leaves,
                               const std::map<std::string, int>& lanes, const ir::target& machine);

}  // namespace ingot::schedule
