#include <ingot/dsl.hpp>

namespace nn = ingot;

// error: needs_a_vector_so_add_flatten & shape<8, 26, 26> & "dense<10>" & "key 2"
constexpr auto dense_on_image = nn::model(nn::input<1, 28, 28> | nn::conv2d<8, 3> | nn::relu | nn::dense<10>);

// error: needs_a_vector_so_add_flatten & shape<2, 5> & "softmax"
constexpr auto softmax_on_matrix = nn::model(nn::input<2, 5> | nn::softmax, nn::cross_entropy);

// error: needs_a_vector_so_add_flatten & shape<2, 5> & "mixture<1, 3>"
constexpr auto head_on_matrix = nn::model(nn::input<2, 5> | nn::mixture<1, 3>, nn::mixture_loss);

// error: needs_a_vector_so_add_flatten & shape<2048, 7, 7> & "dense<10>" & "key fc"
#include <ingot/models/resnet.hpp>
constexpr auto deep_in_resnet =
    nn::model(nn::input<3, 224, 224> | nn::models::resnet::body50 | nn::named<"fc">(nn::dense<10>));

// error: sizes_must_be_positive & "dense<0>"
constexpr auto no_outputs = nn::model(nn::input<3> | nn::dense<0>);

// error: sizes_must_be_positive & "input<3, -1>"
constexpr auto negative_input = nn::model(nn::input<3, -1> | nn::flatten);

// error: needs_one_to_seven_dimensions & "input"
constexpr auto scalar_input = nn::model(nn::input<> | nn::relu);

// error: needs_channels_height_and_width & shape<28, 28> & "conv2d<8, 3>"
constexpr auto no_channels = nn::model(nn::input<28, 28> | nn::conv2d<8, 3>);

// error: needs_channels_and_length & shape<100> & "max_pool1d<2>"
constexpr auto pool_on_vector = nn::model(nn::input<100> | nn::max_pool1d<2>);

// error: needs_channels_and_positions & shape<100> & "global_avg_pool"
constexpr auto global_pool_on_vector = nn::model(nn::input<100> | nn::global_avg_pool);

// error: a_1d_layer_takes_single_sizes & "conv1d<4, {3, 5}>"
constexpr auto two_sizes = nn::model(nn::input<1, 9> | nn::conv1d<4, {3, 5}>);

// error: window_is_larger_than_padded_input & shape<9, 9> & shape<3, 6, 20> & "conv2d<8, 5,
constexpr auto wide_window = nn::model(nn::input<3, 6, 20> | nn::conv2d<8, 5, {.padding = 1, .dilation = 2}>);

// error: window_is_larger_than_padded_input & shape<2, 2> & shape<4, 1, 1> & "max_pool2d<2>" & "key 1"
constexpr auto pooled_away = nn::model(nn::input<4, 3, 3> | nn::max_pool2d<2> | nn::max_pool2d<2>);

// error: sizes_must_be_positive & "conv2d<8, 3, {.stride = 0}>"
constexpr auto no_stride = nn::model(nn::input<3, 8, 8> | nn::conv2d<8, 3, {.stride = 0}>);

// error: padding_must_not_be_negative & "conv1d<8, 3, {.padding = -1}>"
constexpr auto negative_padding = nn::model(nn::input<3, 8> | nn::conv1d<8, 3, {.padding = -1}>);

// error: same_padding_needs_stride_1 & "conv1d<8, 3, {.stride = 2, & "key 0"
constexpr auto strided = nn::model(nn::input<3, 8> | nn::conv1d<8, 3, {.stride = 2, .padding = nn::same}>);

// error: padding_must_be_at_most_half_the_window & "avg_pool2d<3, {.padding = 2}>"
constexpr auto overpadded = nn::model(nn::input<3, 8, 8> | nn::avg_pool2d<3, {.padding = 2}>);

// error: groups_must_divide_input_and_output_channels & shape<3, 8, 8> & "conv2d<8, 3, {.groups = 2}>"
constexpr auto odd_inputs = nn::model(nn::input<3, 8, 8> | nn::conv2d<8, 3, {.groups = 2}>);

// error: groups_must_divide_input_and_output_channels & shape<3, 8> & "conv1d<8, 3, {.groups = 0}>"
constexpr auto no_groups = nn::model(nn::input<3, 8> | nn::conv1d<8, 3, {.groups = 0}>);

// error: element_counts_differ & shape<10> & shape<3, 4> & "reshape<3, 4>"
constexpr auto reshaped = nn::model(nn::input<10> | nn::reshape<3, 4>);

// error: range_is_empty_or_outside_the_first_axis & shape<4, 9> & "slice<2, 5>"
constexpr auto slice_past_end = nn::model(nn::input<4, 9> | nn::slice<2, 5>);

// error: range_is_empty_or_outside_the_first_axis & shape<4> & "slice<2, 2>"
constexpr auto empty_slice = nn::model(nn::input<4> | nn::slice<2, 2>);

// error: body_and_shortcut_differ & shape<5> & shape<4> & "residual" & "after key 0"
constexpr auto widening = nn::model(nn::input<4> | nn::residual(nn::dense<5>));

// error: body_and_shortcut_differ & shape<128, 112, 112> & shape<128, 224, 224> & key layer2.0.downsample.1
constexpr auto unstrided_shortcut =
    nn::model(nn::input<64, 224, 224> | nn::named<"layer2.0">(nn::residual(
                                            nn::conv2d<128, 3, {.stride = 2, .padding = 1}>,
                                            nn::named<"downsample">(nn::conv2d<128, 1> | nn::batch_norm))));

// error: shapes_differ_beyond_the_first_axis & shape<2, 8> & shape<2, 6> & "concat"
constexpr auto ragged = nn::model(nn::input<1, 8> | nn::concat(nn::conv1d<2, 1>, nn::conv1d<2, 3>));

// error: needs_one_or_three_channels & "input<2, 8, 8>"
constexpr auto two_colours = nn::model(nn::image_input<2, 8, 8> | nn::flatten);

// error: resize_is_smaller_than_the_input & "input<3, 8, 8>"
constexpr auto small_photo = nn::model(nn::image_input<3, 8, 8, {.resize = 7}> | nn::flatten);

// error: deviation_must_be_positive & "input<3, 8, 8>"
constexpr auto one_deviation = nn::model(nn::image_input<3, 8, 8, {.deviation = {0.5F}}> | nn::flatten);
