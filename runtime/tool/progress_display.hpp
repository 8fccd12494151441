#pragma once

#include <chrono>
#include <ingot/fit.hpp>
#include <memory>
#include <optional>
#include <string>

namespace indicators {
class ProgressBar;  // NOLINT(readability-identifier-naming)
}

namespace ingot::tool {

/// Such as "loss 0.12, validation 0.15".
std::string describe_losses(const progress& point);

/// A run's progress on standard error: a bar on a terminal, otherwise a plain line now and then.
class progress_display {
 public:
  progress_display();
  progress_display(const progress_display&) = delete;
  progress_display& operator=(const progress_display&) = delete;
  ~progress_display();

  /// The first call marks the start.
  void show(const progress& point);

 private:
  using clock = std::chrono::steady_clock;

  std::unique_ptr<indicators::ProgressBar> bar_;
  std::optional<std::size_t> first_step_;
  std::size_t shown_step_ = 0;
  clock::time_point started_, shown_;
};

}  // namespace ingot::tool
