#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <ingot/any_network.hpp>
#include <ingot/kernels_of.hpp>
#include <span>
#include <type_traits>

namespace ingot {

namespace detail {

template <class Row>
using span_of = decltype(std::span(std::declval<const Row&>()));

template <class Row>
concept real_row = std::same_as<typename span_of<Row>::value_type, float> ||
                   std::same_as<typename span_of<Row>::value_type, double>;

/// Stands in for what is not a model, so that one error is all.
struct no_model {
  static constexpr std::size_t input_size = 1, output_size = 1;
};

[[noreturn]] void refuse_row(std::size_t given, std::size_t expected);

}  // namespace detail

/// A model with its parameters.
template <const auto& Model>
class network : public any_network {
  static constexpr bool is_model = requires { Model.output_size; };
  static_assert(is_model, "a network takes a model: pass the layers to ingot::model");
  using sizes = std::conditional_t<is_model, std::remove_cvref_t<decltype(Model)>, detail::no_model>;

 public:
  static constexpr std::size_t input_size = sizes::input_size;
  static constexpr std::size_t output_size = sizes::output_size;

  template <class Real>
  using result = std::array<Real, output_size>;

  network() : any_network(kernels()) {}
  explicit network(std::uint64_t seed, std::size_t threads = 0) : any_network(kernels(), seed, threads) {}
  explicit network(const std::filesystem::path& weights, std::size_t threads = 0)
      : any_network(kernels(), weights, threads) {}

  /// Predicts one row, with no allocation: an array, a vector or a span of floats or of doubles.
  template <detail::real_row Row>
  auto operator()(const Row& row, workspace& memory) const {
    const std::span values(row);
    constexpr std::size_t length = values.extent == std::dynamic_extent ? input_size : values.extent;
    static_assert(length == input_size, "the row's length is not the model's input size");
    if (values.size() != input_size) [[unlikely]]
      detail::refuse_row(values.size(), input_size);
    result<typename decltype(values)::value_type> outputs;
    predict_row<input_size, output_size>(values.data(), outputs.data(), memory);
    return outputs;
  }
  template <detail::real_row Row>
  auto operator()(const Row& row) {
    return (*this)(row, own_workspace());
  }

  /// The same for a list in braces. Unless all are floats they are taken as doubles, so none loses digits.
  template <std::same_as<float> Real, std::size_t Length>
  result<float> operator()(const Real (&row)[Length], workspace& memory) const {
    return (*this)(std::span(row), memory);
  }
  template <std::same_as<float> Real, std::size_t Length>
  result<float> operator()(const Real (&row)[Length]) {
    return (*this)(std::span(row), own_workspace());
  }
  template <std::size_t Length>
  result<double> operator()(const double (&row)[Length], workspace& memory) const {
    return (*this)(std::span(row), memory);
  }
  template <std::size_t Length>
  result<double> operator()(const double (&row)[Length]) {
    return (*this)(std::span(row), own_workspace());
  }

  static const ingot_table& kernels() {
    using generated = kernels_of<Model>;
    static_assert(generated::generated || !is_model,
                  "this model has no kernels: call ingot_add_kernels(TARGET models.hpp) in CMake, "
                  "and include \"models.kernels.hpp\"");
    if constexpr (generated::generated)
      return runnable_table(generated::table(), generated::instruction_sets);
    __builtin_unreachable();
  }
};

}  // namespace ingot
