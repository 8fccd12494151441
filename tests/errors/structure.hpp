#include <ingot/dsl.hpp>

namespace nn = ingot;

// error: network_must_start_with_input & "dense<4>"
constexpr auto no_input = nn::model(nn::dense<4> | nn::relu);

// error: network_must_start_with_input
constexpr auto branches_first = nn::model(nn::residual(nn::dense<4>));

// error: input_must_come_first & "input<4>" & "after key 0"
constexpr auto two_inputs = nn::model(nn::input<3> | nn::dense<4> | nn::input<4>);

// error: softmax_is_applied_twice & "key 2"
constexpr auto twice = nn::model(nn::input<3> | nn::dense<4> | nn::softmax | nn::tap<"p"> | nn::softmax);

// error: key_or_tap_is_used_twice & "dense<2>" & "key fc"
constexpr auto equal_names =
    nn::model(nn::input<3> | nn::named<"fc">(nn::dense<4>) | nn::named<"fc">(nn::dense<2>));

// error: key_or_tap_is_used_twice & "dense<2>" & "key 1"
constexpr auto name_equals_number = nn::model(nn::input<3> | nn::named<"1">(nn::dense<4>) | nn::dense<2>);

// error: key_or_tap_is_used_twice & hidden
constexpr auto equal_taps = nn::model(nn::input<3> | nn::tap<"hidden"> | nn::dense<4> | nn::tap<"hidden">);

// error: every_model_has_this_tap_already & logits
constexpr auto own_logits = nn::model(nn::input<3> | nn::dense<4> | nn::tap<"logits">);

// error: name_is_empty
constexpr auto unnamed = nn::model(nn::input<3> | nn::named<"">(nn::dense<4>));

// error: probability_must_be_from_zero_to_one & "dropout<20>"
constexpr auto percentage = nn::model(nn::input<3> | nn::dropout<20>);

// error: levels_must_rise_between_zero_and_one & "quantiles<0.9, 0.1>"
constexpr auto falling_levels = nn::model(nn::input<3> | nn::quantiles<0.9, 0.1>, nn::pinball);

// error: sizes_must_be_positive & "mixture<1, 0>"
constexpr auto no_components = nn::model(nn::input<3> | nn::mixture<1, 0>);

// error: a_model_takes_no_more_layers
constexpr auto extended = nn::model(nn::model(nn::input<3> | nn::dense<4>) | nn::relu);

// error: dense_options
constexpr auto misspelt_option = nn::model(nn::input<3> | nn::dense<4, {.bais = false}>);

// error: template arguments
constexpr auto no_brackets = nn::model(nn::input<3> | nn::leaky_relu | nn::dense<4>);
