#pragma once

#include <cstddef>
#include <ingot/any_network.hpp>
#include <ingot/buffer.hpp>
#include <ingot/differentiator.hpp>
#include <optional>
#include <span>
#include <vector>

namespace ingot {

/// Gives the value and the Jacobian, at one row, of a network as it was when this object was made. Calls
/// allocate nothing and stay on the caller's thread. One caller at a time.
class linearizer {
 public:
  explicit linearizer(any_network network);

  /// `jacobian[i * inputs + j]` is the derivative of output i by input j. All are in the user's units.
  void operator()(std::span<const float> row, std::span<float> outputs, std::span<float> jacobian);
  void operator()(std::span<const double> row, std::span<double> outputs, std::span<double> jacobian);

 private:
  /// For networks that the `jacobian` kernel does not serve: a copy of the row for each of several outputs.
  struct row_copies {
    differentiator gradients_of;
    std::vector<double> rows, cotangents, outputs, gradients;
  };

  template <class Real>
  void run(std::span<const Real> row, std::span<Real> outputs, std::span<Real> jacobian);
  template <class Real>
  void run_copies(std::span<const Real> row, std::span<Real> outputs, std::span<Real> jacobian);

  any_network network_;
  std::optional<row_copies> copies_;
  buffer prepared_, scratch_;
  buffer input_, cotangents_, outputs_, gradients_;  // in the network's units
  ingot_call call_{};
};

}  // namespace ingot
