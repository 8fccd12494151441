#pragma once

#include <cstddef>
#include <ingot/any_network.hpp>
#include <ingot/buffer.hpp>
#include <span>
#include <vector>

namespace ingot {

/// Gives gradients with respect to the inputs of a network as it was when this object was made. Making
/// one does the work on parameters that gradients need; calls then allocate nothing. One caller at a time.
class differentiator {
 public:
  /// A call uses as many of `threads` as pay; 0 allows one for each core.
  explicit differentiator(any_network network, std::size_t threads = 0);

  /// For each row: `outputs`, and in `gradients` the gradient of the sum of `cotangents * outputs`. All are
  /// in the user's units.
  void of_outputs(std::span<const float> rows, std::span<const float> cotangents, std::span<float> outputs,
                  std::span<float> gradients);
  void of_outputs(std::span<const double> rows, std::span<const double> cotangents, std::span<double> outputs,
                  std::span<double> gradients);

  /// The same for the values before a final softmax or sigmoid, or for the outputs if there is neither.
  void of_logits(std::span<const float> rows, std::span<const float> cotangents, std::span<float> logits,
                 std::span<float> gradients);
  void of_logits(std::span<const double> rows, std::span<const double> cotangents, std::span<double> logits,
                 std::span<double> gradients);

 private:
  template <class Real>
  void run(bool wants_logits, std::span<const Real> rows, std::span<const Real> cotangents,
           std::span<Real> outputs, std::span<Real> gradients);

  any_network network_;
  std::size_t threads_, chunk_rows_;
  buffer prepared_, scratch_;
  buffer inputs_, cotangents_, outputs_, gradients_;  // a chunk of rows in the network's units
  std::vector<unit> row_units_;
  buffer probabilities_;  // of one row
};

}  // namespace ingot
