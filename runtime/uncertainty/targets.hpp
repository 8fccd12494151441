// A data set's rows and targets, as scoring or calibrating a model takes them.
#pragma once

#include <cstddef>
#include <ingot/uncertainty/ensemble.hpp>
#include <span>
#include <vector>

#include "network/roles.hpp"

namespace ingot::internal {

/// Throws unless the black box's predictions, where they are probabilities, are such and in the classes'
/// order. Missing values pass.
void check_boxed_probabilities(const ingot_table& table, const samples& boxed, const schema& columns);

/// Checked against a model when made. It points into the data set.
class known_targets {
 public:
  known_targets(const any_ensemble& model, const dataset& data);

  bool are_classes() const { return !classes_.empty(); }
  /// Each row's class, as an index among the model's.
  const std::vector<std::size_t>& classes() const { return classes_; }
  /// An autoencoder's are its inputs.
  double value(std::size_t row, std::size_t target) const { return values_.at(row, target); }

 private:
  const samples& values_;
  std::vector<std::size_t> classes_;
};

}  // namespace ingot::internal
