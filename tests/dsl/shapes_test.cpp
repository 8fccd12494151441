// Shapes and parameter counts, as PyTorch has them.
#include <ingot/models/resnet.hpp>
#include <type_traits>
#include <utility>

namespace {

namespace nn = ingot;
using nn::shape;

constexpr auto output(auto layers) { return nn::model(layers).output_shape; }
constexpr auto parameters(auto layers) { return nn::model(layers).parameter_count; }

constexpr auto mass = nn::model(nn::input<3> | nn::dense<64> | nn::relu | nn::normal<1>, nn::normal_loss);
static_assert(std::is_empty_v<decltype(mass)>);
static_assert(mass.input_shape == shape<3> && mass.input_size == 3);
static_assert(mass.output_shape == shape<2> && mass.output_size == 2);
static_assert(mass.output_shape != shape<2, 1>);
static_assert(mass.parameter_count == 4 * 64 + 65 * 2);

constexpr auto vector = nn::input<6>;
constexpr auto signal = nn::input<4, 11>;
constexpr auto image = nn::input<4, 9, 12>;
static_assert(nn::model(image).input_shape[2] == 12 && nn::model(image).input_size == 432);

// Linear layers.
static_assert(parameters(vector | nn::dense<5, {.bias = false}>) == 30);
static_assert(output(signal | nn::conv1d<2, 3>) == shape<2, 9>);
static_assert(output(signal | nn::conv1d<2, 3, {.stride = 2, .padding = 1, .dilation = 3}>) == shape<2, 4>);
static_assert(output(signal | nn::conv1d<2, 4, {.padding = nn::same, .dilation = 5}>) == shape<2, 11>);
static_assert(output(image | nn::conv2d<6, {3, 5}, {.stride = {2, 3}, .padding = {0, 2}}>) == shape<6, 4, 4>);
static_assert(output(image | nn::conv2d<1, {9, 12}>) == shape<1, 1, 1>);
static_assert(parameters(image | nn::conv2d<6, {3, 5}, {.groups = 2}>) == 6 * 2 * 15 + 6);

// Pools.
static_assert(output(signal | nn::max_pool1d<2>) == shape<4, 5>);
static_assert(output(signal | nn::max_pool1d<2, {.ceil_mode = true}>) == shape<4, 6>);
static_assert(output(signal | nn::avg_pool1d<2, {.padding = 1, .ceil_mode = true}>) == shape<4, 6>);
static_assert(output(signal | nn::avg_pool1d<12, {.ceil_mode = true}>) == shape<4, 1>);
static_assert(output(image | nn::max_pool2d<3, {.stride = 2, .padding = 1}>) == shape<4, 5, 6>);
static_assert(output(image | nn::avg_pool2d<{2, 5}>) == shape<4, 4, 2>);
static_assert(output(image | nn::global_avg_pool) == shape<4>);

// Shape and structure.
static_assert(output(image | nn::flatten) == shape<432>);
static_assert(output(image | nn::reshape<2, 3, 8, 9>) == shape<2, 3, 8, 9>);
static_assert(output(image | nn::slice<1, 4>) == shape<3, 9, 12>);
static_assert(output(signal | nn::concat(nn::identity, nn::conv1d<3, 1>, nn::slice<0, 1>)) == shape<8, 11>);
static_assert(output(vector | nn::residual(nn::dense<2>, nn::slice<0, 2>)) == shape<2>);
static_assert(parameters(vector | nn::residual(nn::dense<2>, nn::dense<2>) | nn::frozen(nn::dense<1>)) == 31);

// Running statistics are not parameters.
static_assert(parameters(image | nn::batch_norm | nn::dropout<0.1> | nn::dropout<0.1F>) == 8);
static_assert(parameters(image | nn::layer_norm) == 2 * 432);

// Heads.
static_assert(output(vector | nn::sigma<3>) == shape<3>);
static_assert(output(vector | nn::mixture<2, 5>) == shape<25>);
static_assert(output(vector | nn::laplace_mixture<2, 5>) == shape<35>);
static_assert(output(vector | nn::quantiles<0.05, 0.5, 0.95>) == shape<3>);
static_assert(output(vector | nn::concentration) == shape<1>);
static_assert(nn::model(vector | nn::softmax | nn::tap<"p">, nn::cross_entropy).output_size == 6);
static_assert(nn::model(vector | nn::named<"p">(nn::frozen(nn::softmax)), nn::cross_entropy).output_size ==
              6);

static_assert(nn::models::resnet18.parameter_count == 11'689'512);
static_assert(nn::models::resnet50.parameter_count == 25'557'032);
static_assert(nn::models::resnet50.output_shape == shape<1000>);

template <std::size_t... Each>
constexpr auto repeat(auto layers, std::index_sequence<Each...> /*times*/) {
  return (... | (static_cast<void>(Each), layers));
}
constexpr auto deep =
    repeat(nn::dense<6> | nn::batch_norm | nn::relu | nn::dropout<>, std::make_index_sequence<200>{});
static_assert(parameters(vector | deep) == 200 * (42 + 12));

}  // namespace
