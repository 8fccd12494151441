// PyTorch's keys, how layers are spelled, and fingerprints.
#include <ingot/dsl.hpp>

namespace {

namespace nn = ingot;
using nn::dsl::spell;

/// Whether the layers that take a number have these keys, each followed by a space.
template <class Layers>
constexpr bool has_keys(Layers /*layers*/, const char* expected) {
  nn::dsl::text keys{};
  for (const auto& entry : nn::dsl::outline_of<Layers>().entries) {
    if (entry.key.size > 0) keys = spell(keys, entry.key, " ");
  }
  return keys == spell(expected);
}

constexpr auto dense = nn::dense<2>;
static_assert(has_keys(nn::input<2> | dense | nn::relu | nn::normal<1>, "0 1 2 "));
static_assert(has_keys(dense | nn::relu | nn::named<"b">(dense | nn::relu | dense) | nn::named<"fc">(dense) |
                           dense,
                       "0 1 b.0 b.1 b.2 fc 4 "));
static_assert(has_keys(nn::global_avg_pool | dense, "0 2 "));
static_assert(has_keys(nn::tap<"t"> | nn::frozen(dense | dense) | dense, "0 1 2 "));
static_assert(has_keys(nn::residual(dense | nn::relu, dense) | nn::concat(dense, nn::identity) | dense,
                       "0 1 2 3 4 5 "));
static_assert(has_keys(nn::named<"a">(nn::frozen(dense) | nn::tap<"t">), "a "));
static_assert(has_keys(nn::named<"a">(nn::named<"b">(dense)) | dense, "a.b 1 "));
static_assert(has_keys(nn::named<"a">(nn::named<"b">(dense | dense) | dense), "a.b.0 a.b.1 a.1 "));

template <class Layer>
constexpr bool is_spelled(nn::dsl::sequence<Layer> /*layer*/, const char* expected) {
  return Layer::declaration == spell(expected);
}

static_assert(is_spelled(nn::dense<3, {.bias = false}>, "dense<3, {.bias = false}>"));
static_assert(is_spelled(nn::conv2d<8, {3, 3}, {.stride = 1}>, "conv2d<8, 3>"));
static_assert(is_spelled(nn::conv2d<8, {3, 5}, {.padding = nn::same, .groups = 2}>,
                         "conv2d<8, {3, 5}, {.padding = same, .groups = 2}>"));
static_assert(is_spelled(nn::max_pool1d<2, {.stride = 2, .ceil_mode = true}>,
                         "max_pool1d<2, {.ceil_mode = true}>"));
static_assert(is_spelled(nn::leaky_relu<>, "leaky_relu<0.01>"));
static_assert(is_spelled(nn::swish<-120>, "swish<-120>"));
static_assert(is_spelled(nn::quantiles<0.025F, 0.9999999>, "quantiles<0.025, 0.9999999>"));

template <class... Loss>
constexpr auto fingerprint(auto layers, Loss... loss) {
  return nn::model(nn::input<2> | layers, loss...).fingerprint;
}

// The generator works a fingerprint out with Clang, and a user's compiler must agree.
static_assert(fingerprint(dense | nn::dropout<0.1>, nn::mse) == 0x6da83e3730c05dd7);
static_assert(fingerprint(nn::dropout<0.1>) == fingerprint(nn::dropout<0.1F>));
static_assert(fingerprint(nn::dropout<0.1>) != fingerprint(nn::dropout<0.2>));
static_assert(fingerprint(dense) != fingerprint(nn::dense<2, {.bias = false}>));
static_assert(fingerprint(dense) != fingerprint(nn::frozen(dense)));
static_assert(fingerprint(nn::named<"a">(dense)) != fingerprint(nn::named<"b">(dense)));
static_assert(fingerprint(nn::residual(dense | dense)) != fingerprint(dense | nn::residual(dense)));
static_assert(fingerprint(nn::residual(dense | dense)) != fingerprint(nn::residual(dense, dense)));
static_assert(fingerprint(dense, nn::mse) != fingerprint(dense, nn::mae));
static_assert(fingerprint(nn::normal<1>, nn::normal_loss) !=
              fingerprint(nn::normal<1>, nn::normal_loss.beta<0.5>));
static_assert(fingerprint(nn::mixture<1, 2>, nn::mixture_loss) !=
              fingerprint(nn::mixture<1, 2>, nn::mixture_loss.black_box));

}  // namespace
