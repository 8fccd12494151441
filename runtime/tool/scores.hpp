// How far predictions are from their targets.
#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

namespace ingot::tool {

/// Of one target.
class regression_score {
 public:
  void add(double prediction, double target) {
    ++count_;
    squared_errors_ += (prediction - target) * (prediction - target);
    absolute_errors_ += std::abs(prediction - target);
    // Welford's update, which a large mean does not spoil.
    const double step = target - mean_;
    mean_ += step / count_;
    squared_deviations_ += step * (target - mean_);
  }

  double rmse() const { return std::sqrt(squared_errors_ / count_); }
  double mae() const { return absolute_errors_ / count_; }
  /// NaN for a constant target.
  double r2() const { return squared_deviations_ > 0 ? 1 - squared_errors_ / squared_deviations_ : NAN; }

 private:
  double count_ = 0, squared_errors_ = 0, absolute_errors_ = 0, mean_ = 0, squared_deviations_ = 0;
};

class confusion_matrix {
 public:
  explicit confusion_matrix(std::size_t classes) : counts_(classes, std::vector<std::size_t>(classes)) {}

  void add(std::size_t predicted, std::size_t actual) {
    ++counts_[actual][predicted];
    ++total_;
    if (predicted == actual) ++right_;
  }

  /// A row for each actual class, a column for each predicted one.
  const std::vector<std::vector<std::size_t>>& counts() const { return counts_; }
  double accuracy() const { return static_cast<double>(right_) / static_cast<double>(total_); }

 private:
  std::vector<std::vector<std::size_t>> counts_;
  std::size_t total_ = 0, right_ = 0;
};

}  // namespace ingot::tool
