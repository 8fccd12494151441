#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <functional>
#include <ingot/data/dataset.hpp>
#include <iterator>
#include <span>
#include <type_traits>
#include <utility>

namespace ingot {

namespace detail {

[[noreturn]] void refuse_black_box(std::size_t given, std::size_t expected);

}  // namespace detail

/// Any other model: a callable that takes a row of inputs, as `std::span<const double>`, and returns a
/// number or a container of numbers.
class black_box {
 public:
  black_box() = default;

  template <std::invocable<std::span<const double>> Model>
  black_box(Model model)
      : predict_([model = std::move(model)](std::span<const double> row, std::span<double> room) mutable {
          const auto& result = model(row);
          if constexpr (std::is_arithmetic_v<std::remove_cvref_t<decltype(result)>>)
            return copy(std::span(&result, 1), room);
          else
            return copy(result, room);
        }) {}

  explicit operator bool() const noexcept { return static_cast<bool>(predict_); }

  /// Returns how many values the model gave, and fills `results` if that is their number.
  std::size_t predict(std::span<const double> row, std::span<double> results) const {
    return predict_(row, results);
  }

 private:
  template <class Values>
  static std::size_t copy(const Values& values, std::span<double> room) {
    if (std::size(values) == room.size()) std::ranges::copy(values, room.begin());
    return std::size(values);
  }

  std::function<std::size_t(std::span<const double>, std::span<double>)> predict_;
};

/// Fills `data.black_box` with the box's prediction for each row.
void add_black_box(dataset& data, const black_box& box);

}  // namespace ingot
