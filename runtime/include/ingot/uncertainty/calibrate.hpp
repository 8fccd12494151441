#pragma once

#include <ingot/uncertainty/ensemble.hpp>

namespace ingot {

/// What becomes of a classifier's probabilities.
enum class calibration_method {
  none,         ///< they stay as they are
  temperature,  ///< the logits are divided by one number, so the likeliest class stays
  dirichlet     ///< a linear layer on their logarithms (Kull et al. 2019), for up to 100 classes
};

struct calibrate_options {
  std::optional<calibration_method> method{};  ///< by default `temperature`, where the model is a classifier
  std::size_t threads = 0;                     ///< the most to use; 0 allows one for each core
};

/// Replaces the calibration with one measured on `data`: conformal intervals or sets, and a classifier's
/// probabilities. It holds only if these rows were neither fitted nor used to stop training.
void calibrate(any_network& network, const dataset& data, const calibrate_options& options = {});
void calibrate(any_ensemble& ensemble, const dataset& data, const calibrate_options& options = {});

}  // namespace ingot
