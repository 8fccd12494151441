#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace ingot {

enum class attribution_method {
  ig,  ///< Integrated Gradients
  occlusion,
  cam,
  grad_cam,
  saliency,
  gradient_x_input,
  gradient_shap,
  deeplift,
  shapley,
  permutation  ///< over a data set: see `explainer::permutation_importance`
};

/// SmoothGrad: the mean of a gradient method's results on noisy copies of the input.
struct smoothing {
  std::size_t copies = 20;
  /// The noise's deviation, as the network sees the input. By default 15% of the range of the row and zero.
  std::optional<double> noise{};
  bool squared = false;  ///< the mean of the results' squares
};

/// An option that the method has no use for is refused.
struct explain_options {
  attribution_method method = attribution_method::ig;

  /// Which output. By default the predicted class, or the mean of a regression's first target.
  std::optional<std::size_t> index{};
  /// Explain a classifier's probability, which saturates, in place of its logit.
  bool probability = false;
  /// In the user's units: a row, one value for every input, or for `gradient_shap` several rows. By default
  /// zero as the network sees it.
  std::vector<double> baseline{};

  /// Of `ig`. By default 50, doubled up to 800 until the completeness gap is under 1%.
  std::optional<std::size_t> steps{};
  /// Points of `gradient_shap`, orders of `shapley`, or shuffles of `permutation`.
  std::optional<std::size_t> samples{};
  /// The inputs that `occlusion`, `shapley` and `permutation` change together: an extent for each axis. On a
  /// table it counts columns.
  std::vector<std::size_t> window{};
  /// Of `occlusion`'s window. By default 1, or half of the default window.
  std::vector<std::size_t> stride{};

  std::optional<smoothing> smooth{};
  std::uint64_t seed = 0;
};

}  // namespace ingot
