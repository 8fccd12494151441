#pragma once

#include <ingot/dsl/layer.hpp>

namespace ingot::dsl {

struct input_must_come_first {};
struct needs_one_to_seven_dimensions {};
struct needs_one_or_three_channels {};
struct resize_is_smaller_than_the_input {};
struct deviation_must_be_positive {};

/// The shape that a user spelled out, or what is wrong with it.
template <extent... Dimensions>
constexpr auto declared_shape() {
  if constexpr (sizeof...(Dimensions) == 0 || sizeof...(Dimensions) >= max_rank) {
    return needs_one_to_seven_dimensions{};
  } else if constexpr (((Dimensions <= 0) || ...)) {
    return sizes_must_be_positive{};
  } else {
    return shape<Dimensions...>{};
  }
}

template <extent... Dimensions>
struct input {
  using declared = decltype(declared_shape<Dimensions...>());

  template <class Flow>
  static constexpr auto infer(Flow /*before*/) {
    return advanced<Flow, rule, std::conditional_t<Flow::entries == 0, declared, input_must_come_first>>{};
  }

  static constexpr void enlist(outline& layers) {
    layers.add(spell_template("input", Dimensions...), 0);
    if constexpr (is_shape<declared>) layers.input = declared::dimensions;
  }

  static constexpr tensor lower(lowering& graph, const tensor& /*nothing*/) {
    graph.begin_layer();
    const tensor x = graph.input("input", declared::dimensions);
    graph.target().input = x.source;
    return x;
  }
};

template <extent Channels, extent Height, extent Width, image_recipe Recipe>
struct image_input {
  using plain = input<Channels, Height, Width>;
  static constexpr extent longer_side = Height > Width ? Height : Width;
  static constexpr extent resize = Recipe.resize == 0 ? longer_side : Recipe.resize;
  static constexpr bool can_divide =
      Recipe.deviation[0] > 0 && (Channels == 1 || (Recipe.deviation[1] > 0 && Recipe.deviation[2] > 0));

  template <class Flow>
  static constexpr auto infer(Flow before) {
    if constexpr (Channels != 1 && Channels != 3) {
      return failure<needs_one_or_three_channels, Flow::entries>{};
    } else if constexpr (resize < longer_side) {
      return failure<resize_is_smaller_than_the_input, Flow::entries>{};
    } else if constexpr (!can_divide) {
      return failure<deviation_must_be_positive, Flow::entries>{};
    } else {
      return plain::infer(before);
    }
  }

  static constexpr void enlist(outline& layers) {
    plain::enlist(layers);
    for (int i = 0; i < 3; ++i) {
      layers.mark(spell_template("image", resize, real(Recipe.mean[i]), real(Recipe.deviation[i])));
    }
  }

  static constexpr tensor lower(lowering& graph, const tensor& nothing) {
    graph.target().recipe = Recipe;
    graph.target().recipe.resize = resize;
    return plain::lower(graph, nothing);
  }
};

}  // namespace ingot::dsl

namespace ingot {

/// Starts a network, with the shape of one sample.
template <dsl::extent... Dimensions>
inline constexpr dsl::sequence<dsl::input<Dimensions...>> input{};

/// An `input` that also says how a photo becomes a sample. `resize` defaults to the input's longer side.
template <dsl::extent Channels, dsl::extent Height, dsl::extent Width,
          dsl::image_recipe Recipe = dsl::image_recipe{}>
inline constexpr dsl::sequence<dsl::image_input<Channels, Height, Width, Recipe>> image_input{};

}  // namespace ingot
