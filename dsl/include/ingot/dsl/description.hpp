// The flat description of a model: what the generator reads from Clang's AST. It finds members and
// enumerators by name. Each struct mirrors its namesake in the generator's IR.
#pragma once

#include <ingot/dsl/list.hpp>
#include <ingot/dsl/shape.hpp>
#include <ingot/dsl/text.hpp>

namespace ingot::dsl {

inline constexpr int max_layers = 2048;
inline constexpr int max_operands = 16;
inline constexpr int max_elements = 128;

/// A sum of multiples of loop axes, plus a constant.
struct affine {
  extent coefficients[max_rank];
  extent offset;
};

/// One expression for each dimension of a tensor.
using index_map = list<affine, max_rank>;

/// The `source` of an operand that is just the number `fill`.
inline constexpr int no_source = -1;

/// A tensor as a loop nest reads it.
struct access {
  int source;  ///< the position of the operation that makes it
  index_map index;
  double fill;  ///< what is read out of range
};

/// The address of a `function_holder`, as pointers to functions have no common type.
using function_handle = const void*;

template <auto Function>
inline constexpr auto function_holder = Function;

template <auto Function>
inline constexpr auto handle_of = static_cast<function_handle>(&function_holder<Function>);

enum class primitive { input, parameter, constant, position, noise, row_count, stop_gradient, compute };
enum class combiner { sum, max };

/// Makes one tensor. A `compute` means
///
///     for each point p of loops:  result[destination(p)] combine= body(operands[0](p), operands[1](p), ...)
struct operation {
  primitive kind;
  extents shape;
  text name;                            ///< of an input or a parameter
  list<double, max_elements> elements;  ///< of a constant
  int stream;                           ///< of noise
  extents loops;
  index_map destination;
  list<access, max_operands> operands;
  function_handle body;
  combiner combine;
};

enum class storage { parameter, statistic, counter };

/// One entry of the state_dict.
struct stored_tensor {
  text key;
  extents shape;
  storage kind;
  bool frozen;
  double low, high;  ///< initial values are uniform on this range
};

struct named_tensor {
  text name;
  int source;
};

struct layer_summary {
  text key, declaration;
  function_handle function;  ///< a user's, whose name the generator adds to the declaration
  extents output;
  extent parameter_count;
};

// clang-format off
enum class head_kind {
  other, linear, sigmoid, softmax, normal, sigma, mixture, laplace_mixture, quantiles, concentration
};
// clang-format on

/// What a network's outputs mean.
struct head_summary {
  head_kind kind;
  extent targets, components;
  list<double, max_elements> levels;
};

/// The shorter side of a photo is resized, its centre cropped, and each channel, on a scale of 0 to 1,
/// normalised.
struct image_recipe {
  extent resize = 0;
  float mean[3] = {0, 0, 0};
  float deviation[3] = {1, 1, 1};
};

struct objective {
  text name;  ///< empty if the model has no loss
  int source;
  extent target_size, black_box_size;
};

/// A model, either as it predicts or as it trains.
struct description {
  list<operation, 20 * max_layers> operations;
  list<stored_tensor, 5 * max_layers> tensors;
  list<layer_summary, max_layers> layers;
  list<named_tensor, max_layers + 1> taps;
  list<named_tensor, 2 * max_layers> statistics;  ///< the next value of each, by key
  int input, output;
  head_summary head;
  objective loss;
  image_recipe recipe;  ///< none if `resize` is 0
};

}  // namespace ingot::dsl
