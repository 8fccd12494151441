// SmoothGrad (Smilkov et al. 2017).
#include <algorithm>
#include <cmath>
#include <numbers>

#include "explain/methods.hpp"
#include "network/random.hpp"

namespace ingot::internal {
namespace {

/// Zero counts, so that a row of equal values has a range too.
double default_noise(std::span<const float> input) {
  const auto [low, high] = std::ranges::minmax(input);
  return 0.15 * (std::max(high, 0.0F) - std::min(low, 0.0F));
}

/// Box and Muller's transform, which gives two values at a time.
void draw_standard_normal(random_stream random, std::span<float> values) {
  for (std::size_t i = 0; i < values.size(); i += 2) {
    const float radius = std::sqrt(-2 * std::log(1 - random.uniform()));
    const float angle = 2 * std::numbers::pi_v<float> * random.uniform();
    values[i] = radius * std::cos(angle);
    if (i + 1 < values.size()) values[i + 1] = radius * std::sin(angle);
  }
}

/// Noisy copies of some rows. A copy's noise depends on its number, and on the row only for its deviation.
class noisy_copies {
 public:
  explicit noisy_copies(questions rows) : rows_(rows), noise_(rows[0].input.size()) {
    const std::optional<double> given = rows[0].asked.options.smooth->noise;
    for (const question& row : rows)
      deviations_.push_back(static_cast<float>(given ? *given : default_noise(row.input)));
  }

  /// All the rows for copy `first`, then all for the next, up to `last - 1`. Valid until the next call.
  questions draw(std::size_t first, std::size_t last) {
    const explain_options& options = rows_[0].asked.options;
    const std::size_t size = noise_.size();
    inputs_.resize((last - first) * rows_.size() * size);
    copies_.clear();
    for (std::size_t copy = first; copy < last; ++copy) {
      draw_standard_normal({options.seed, purpose::noise, copy}, noise_);
      for (std::size_t row = 0; row < rows_.size(); ++row) {
        const std::span input(&inputs_[copies_.size() * size], size);
        std::ranges::transform(
            rows_[row].input, noise_, input.begin(),
            [deviation = deviations_[row]](float x, float z) { return x + deviation * z; });
        question& noisy = copies_.emplace_back(rows_[row]);
        noisy.input = input;
        noisy.copy = copy;
      }
    }
    if (is_complete(options.method)) predict();
    return copies_;
  }

 private:
  void predict() {
    probe& kernels = rows_[0].kernels;
    const float* results = kernels.results(rows_[0].explained, inputs_.data(), copies_.size()).data();
    for (question& noisy : copies_) {
      noisy.value = value_of(kernels.table(), noisy.explained, results);
      results += kernels.table().output.size;
    }
  }

  questions rows_;
  std::vector<float> deviations_, noise_, inputs_;
  std::vector<question> copies_;
};

void add_to_mean(const attribution& one, const smoothing& settings, attribution& mean) {
  const double weight = 1 / static_cast<double>(settings.copies);
  mean.values.resize(one.values.size());
  std::ranges::transform(mean.values, one.values, mean.values.begin(),
                         [=, squared = settings.squared](double sum, double share) {
                           return sum + weight * (squared ? share * share : share);
                         });
  mean.gap = std::max(mean.gap, one.gap);
  mean.steps = std::max(mean.steps, one.steps);
}

}  // namespace

std::vector<attribution> smooth_grad(questions rows, batch_method method) {
  const smoothing& settings = *rows[0].asked.options.smooth;
  const std::size_t at_once = std::max<std::size_t>(rows_at_once(rows[0].kernels.table()) / rows.size(), 1);
  noisy_copies noisy(rows);
  std::vector<attribution> means(rows.size());
  for (std::size_t first = 0; first < settings.copies; first += at_once) {
    const std::vector<attribution> shares =
        method(noisy.draw(first, std::min(first + at_once, settings.copies)));
    for (std::size_t start = 0; start < shares.size(); start += rows.size())
      for (std::size_t row = 0; row < rows.size(); ++row)
        add_to_mean(shares[start + row], settings, means[row]);
  }
  return means;
}

}  // namespace ingot::internal
