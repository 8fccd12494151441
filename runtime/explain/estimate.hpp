#pragma once

#include <cmath>
#include <cstddef>
#include <ingot/explain/attribution.hpp>
#include <span>

#include "explain/windows.hpp"

namespace ingot::internal {

/// The mean of two or more samples, with its standard error, by Welford's update.
class estimate {
 public:
  void add(double sample) {
    const double surprise = sample - mean_;
    mean_ += surprise / ++count_;
    squares_ += surprise * (sample - mean_);
  }

  double mean() const { return mean_; }
  double standard_error() const { return std::sqrt(squares_ / (count_ * (count_ - 1))); }

 private:
  double count_ = 0, mean_ = 0, squares_ = 0;
};

/// Divides each window's estimate among its inputs, of which a row has `size`.
inline attribution shared_out(std::span<const estimate> estimates, const window_grid& windows,
                              std::size_t size) {
  attribution shares{.values = std::vector<double>(size), .standard_errors = std::vector<double>(size)};
  for (std::size_t number = 0; number < windows.size(); ++number) {
    windows[number].share_out(estimates[number].mean(), shares.values);
    windows[number].share_out(estimates[number].standard_error(), shares.standard_errors);
  }
  return shares;
}

}  // namespace ingot::internal
