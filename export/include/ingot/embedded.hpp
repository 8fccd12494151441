// A model whose weights were compiled in, by `ingot_add_kernels(... WEIGHTS file)`. Needs no runtime.
#pragma once

#include <array>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <ingot/error.hpp>
#include <span>
#include <type_traits>

namespace ingot {

/// The generated header specialises it with `type`, which gathers the model's C functions.
template <const auto& Model>
struct weights_of {
  static_assert(
      sizeof(Model) == 0,
      "this model has no weights compiled in: call ingot_add_kernels(TARGET models.hpp WEIGHTS file) "
      "in CMake, and include \"models.kernels.hpp\"");
};

/// Holds a workspace and nothing else, so each thread has its own and all share the weights. Values are in
/// the user's units, as floats or doubles. A mistake throws `error` or, without exceptions, ends the program
/// with its message.
template <class Functions>
class basic_embedded {
 public:
  static constexpr std::size_t input_size = Functions::input_size, output_size = Functions::output_size;

  template <class Real>
  struct linearisation {
    std::array<Real, output_size> outputs;
    std::array<std::array<Real, input_size>, output_size> slopes;  ///< of each output along each input
  };

  /// Fails if this CPU runs none of the kernels.
  basic_embedded() { check(Functions::predict(static_cast<const float*>(nullptr), 0, nullptr, &workspace_)); }

  /// Null if this CPU runs none of the kernels.
  static const char* instruction_set() noexcept { return Functions::instruction_set(); }

  /// Predicts one row: an array, a vector, a span or a list in braces.
  template <class Row>
  auto operator()(const Row& row) {
    const auto values = as_row<input_size>(row);
    std::array<typename decltype(values)::value_type, output_size> outputs;
    check(Functions::predict(values.data(), 1, outputs.data(), &workspace_));
    return outputs;
  }
  template <class Real, std::size_t Length>
  auto operator()(const Real (&row)[Length]) {
    return (*this)(std::span(row));
  }

  void predict(std::span<const float> rows, std::span<float> results) { predict_rows(rows, results); }
  void predict(std::span<const double> rows, std::span<double> results) { predict_rows(rows, results); }

  /// With INTERVALS: `low`, `high` and `in_range` for each target. A model that wraps a black box takes the
  /// box's prediction too.
  template <class Row, class... Boxed>
  auto intervals(const Row& row, double level, const Boxed&... black_box) {
    static_assert(Functions::has_intervals, "add INTERVALS to ingot_add_kernels");
    static_assert(sizeof...(Boxed) == (Functions::black_box_size == 0 ? 0 : 1),
                  "pass a black box's prediction if, and only if, the model wraps one");
    std::array<typename Functions::interval, Functions::target_count> results;
    check(Functions::intervals(as_row<input_size>(row).data(),
                               as_row<Functions::black_box_size>(black_box).data()..., 1, level,
                               results.data(), &workspace_));
    return results;
  }
  template <class Real, std::size_t Length, class... Boxed>
  auto intervals(const Real (&row)[Length], double level, const Boxed&... black_box) {
    return intervals(std::span(row), level, black_box...);
  }

  /// With JACOBIAN.
  template <class Row>
  auto jacobian(const Row& row) {
    static_assert(Functions::has_jacobian, "add JACOBIAN to ingot_add_kernels");
    const auto values = as_row<input_size>(row);
    linearisation<typename decltype(values)::value_type> result;
    check(Functions::jacobian(values.data(), result.outputs.data(), result.slopes[0].data(), &workspace_));
    return result;
  }
  template <class Real, std::size_t Length>
  auto jacobian(const Real (&row)[Length]) {
    return jacobian(std::span(row));
  }

 private:
  static void check(const char* fault) {
    if (fault == nullptr) return;
#ifdef __cpp_exceptions
    throw error(fault);
#else
    std::fprintf(stderr, "%s\n", fault);
    std::abort();
#endif
  }

  template <std::size_t Size, class Row>
  static auto as_row(const Row& row) {
    const std::span values(row);
    static_assert(std::is_floating_point_v<typename decltype(values)::value_type>,
                  "a row holds floats or doubles");
    static_assert(values.extent == std::dynamic_extent || values.extent == Size,
                  "the row's length is not the model's input size");
    if (values.size() != Size) check("the row's length is not the model's input size");
    return values;
  }

  template <class Real>
  void predict_rows(std::span<const Real> rows, std::span<Real> results) {
    const std::size_t count = rows.size() / input_size;
    if (rows.size() % input_size != 0) check("the inputs do not make whole rows");
    if (results.size() != count * output_size)
      check("the results need room for one row of outputs for each row");
    check(Functions::predict(rows.data(), count, results.data(), &workspace_));
  }

  Functions::workspace workspace_;
};

/// An alias, so that two libraries that compile different weights into one model share no symbol.
template <const auto& Model>
using embedded = basic_embedded<typename weights_of<Model>::type>;

}  // namespace ingot
