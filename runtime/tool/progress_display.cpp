#include "tool/progress_display.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <indicators/progress_bar.hpp>
#include <iostream>

namespace ingot::tool {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t bar_steps = 1000;
constexpr const char* erase_to_end = "\x1b[K";

}  // namespace

std::string describe_losses(const progress& point) {
  return fmt::format("loss {:.5g}", point.training_loss) +
         (point.validation_loss ? fmt::format(", validation {:.5g}", *point.validation_loss) : "");
}

progress_display::progress_display() {
  namespace option = indicators::option;
  if (isatty(STDERR_FILENO) != 0)
    bar_ = std::make_unique<indicators::ProgressBar>(option::BarWidth{12}, option::MaxProgress{bar_steps},
                                                     option::Stream{std::cerr});
}

progress_display::~progress_display() {
  if (bar_) std::cerr << '\r' << erase_to_end;
}

void progress_display::show(const progress& point) {
  const auto now = clock::now();
  if (!first_step_) {
    first_step_ = shown_step_ = point.step;
    started_ = shown_ = now;
    if (point.step != 0) fmt::print(stderr, "resuming after step {}\n", point.step);
  }
  const bool is_due =
      bar_ ? now - shown_ >= 100ms
           : now - shown_ >= 5s || point.step * 10 / point.steps > shown_step_ * 10 / point.steps;
  if (!is_due || point.step == shown_step_) return;
  shown_ = now;
  shown_step_ = point.step;

  const double seconds_a_step =
      std::chrono::duration<double>(now - started_).count() / static_cast<double>(point.step - *first_step_);
  const auto left = static_cast<std::size_t>(seconds_a_step * static_cast<double>(point.steps - point.step));
  // A run with validation may stop early.
  const std::string text =
      fmt::format("epoch {:.0f}: {}, {}{}:{:02} left", std::ceil(point.epoch), describe_losses(point),
                  point.validation_loss ? "up to " : "", left / 60, left % 60);
  if (!bar_) return fmt::print(stderr, "step {} of {}, {}\n", point.step, point.steps, text);
  bar_->set_option(indicators::option::PostfixText{text + erase_to_end});
  // A full bar would end its line, which the destructor erases instead.
  bar_->set_progress(std::min(point.step * bar_steps / point.steps, bar_steps - 1));
}

}  // namespace ingot::tool
