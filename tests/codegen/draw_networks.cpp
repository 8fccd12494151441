// Writes a header of random networks: draw_networks FILE SEED DENSE_COUNT CONVOLUTIONAL_COUNT.
#include <fmt/format.h>
#include <fmt/os.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <random>
#include <span>
#include <string>
#include <vector>

namespace {

/// Deals every card once before any comes again, so that a few networks cover all the options.
template <class Card>
class deck {
 public:
  deck(std::initializer_list<Card> cards) : cards_(cards) {}

  Card deal(std::mt19937& random) {
    if (left_.empty()) left_ = cards_;
    std::swap(left_[random() % left_.size()], left_.back());
    Card card = std::move(left_.back());
    left_.pop_back();
    return card;
  }

 private:
  std::vector<Card> cards_, left_;
};

/// The end of a network, with {0} for the number of targets.
struct ending {
  const char* layers;
  const char* loss;
};

class drawer {
 public:
  explicit drawer(unsigned seed) : random_(seed) {}

  std::string dense_network() {
    int width = widths_.deal(random_);
    std::string layers = fmt::format("input<{}>", width);
    for (int depth = 1 + below(2); depth > 0; --depth) {
      const int before = std::exchange(width, widths_.deal(random_));
      if (before == 365 && width == 365) width = 32;  // which the interpreter would take long over
      layers +=
          fmt::format(" | dense<{}{}> | {}", width, below(5) == 0 ? ", {.bias = false}" : "", activation());
      if (const std::string extra = vector_layers_.deal(random_); width > 3)
        layers += fmt::format(fmt::runtime(extra), width);
    }
    return finish(layers);
  }

  std::string convolutional_network() {
    channels_ = channel_counts_.deal(random_);
    sizes_ = {9 + below(9)};
    if (ranks_.deal(random_) == 2) sizes_.push_back(8 + below(7));
    std::string layers = fmt::format("input<{}, {}>", channels_, fmt::join(sizes_, ", "));
    layers += " | " + convolution();
    layers += " | " + activation();
    layers += fmt::format(fmt::runtime(image_layers_.deal(random_)), sizes_.size(), channels_);
    layers += " | " + pool();
    layers += " | " + convolution();
    return finish(layers + (below(2) == 0 ? " | flatten" : " | tanh | global_avg_pool"));
  }

 private:
  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
  std::string activation() { return activations_.deal(random_); }

  std::string finish(const std::string& layers) {
    const auto [head, loss] = endings_.deal(random_);
    return fmt::format("model({} | {}, {})", layers, fmt::format(fmt::runtime(head), targets_.deal(random_)),
                       loss);
  }

  static std::string spell(const std::vector<int>& sizes) {
    return sizes.size() == 1 ? std::to_string(sizes[0]) : fmt::format("{{{}}}", fmt::join(sizes, ", "));
  }

  std::string convolution() {
    const bool plain = plain_.deal(random_) == 1;  // and so may go through Winograd
    std::vector<int> kernel;
    std::vector<int> stride;
    std::vector<int> padding;
    std::vector<int> dilation;
    for (int& size : sizes_) {
      kernel.push_back(std::min(size, plain ? 2 + below(2) : 1 + below(4)));
      stride.push_back(plain ? 1 : 1 + below(3));
      padding.push_back(below(3));
      dilation.push_back(!plain && size > 2 * kernel.back() ? 1 + below(2) : 1);
      size = (size + 2 * padding.back() - dilation.back() * (kernel.back() - 1) - 1) / stride.back() + 1;
    }
    const bool grouped = !plain && below(2) == 0;
    const int groups = !grouped ? 1 : channels_ % 2 == 0 && below(2) == 0 ? 2 : channels_;
    channels_ = groups > 1 ? groups * (1 + below(2)) : channel_counts_.deal(random_);
    return fmt::format("conv{}d<{}, {}, {{.stride = {}, .padding = {}, .dilation = {}, .groups = {}}}>",
                       sizes_.size(), channels_, spell(kernel), spell(stride), spell(padding),
                       spell(dilation), groups);
  }

  std::string pool() {
    const bool ceil_mode = below(2) == 0;
    std::vector<int> kernel;
    std::vector<int> stride;
    std::vector<int> padding;
    for (int& size : sizes_) {
      kernel.push_back(std::min(size, 2 + below(2)));
      stride.push_back(1 + below(3));
      padding.push_back(below(kernel.back() / 2 + 1));
      const int rounding = ceil_mode ? stride.back() - 1 : 0;
      const int steps = (size + 2 * padding.back() - kernel.back() + rounding) / stride.back();
      size = steps * stride.back() >= size + padding.back() ? steps : steps + 1;
    }
    return fmt::format("{}_pool{}d<{}, {{.stride = {}, .padding = {}, .ceil_mode = {}}}>",
                       pools_.deal(random_), sizes_.size(), spell(kernel), spell(stride), spell(padding),
                       ceil_mode);
  }

  std::mt19937 random_;
  int channels_ = 0;
  std::vector<int> sizes_;

  deck<int> widths_ = {1, 3, 17, 65, 365};
  deck<int> targets_ = {2, 3, 17};
  deck<int> channel_counts_ = {1, 3, 17, 17, 24, 40};
  deck<int> ranks_ = {1, 2, 2};
  deck<int> plain_ = {1, 0};
  deck<const char*> pools_ = {"max", "max", "avg"};
  deck<const char*> activations_ = {
      "relu", "relu", "leaky_relu<0.1>", "sigmoid",          "tanh", "softplus", "elu", "swish<1.5>",
      "gelu", "sine", "square",          "activation<snake>"};
  deck<const char*> vector_layers_ = {"",
                                      " | tap<\"code{0}\">",
                                      " | batch_norm",
                                      " | layer_norm",
                                      " | dropout<0.3>",
                                      " | residual(dense<3> | tanh | dense<{0}>)",
                                      " | concat(slice<1, 3>, frozen(dense<5>))"};
  deck<const char*> image_layers_ = {
      "", " | batch_norm", " | dropout<0.2> | layer_norm",
      " | residual(conv{0}d<{1}, 3, {{.padding = same}}> | frozen(batch_norm)) | relu",
      " | concat(conv{0}d<{1}, 2, {{.padding = same}}>, relu) | conv{0}d<{1}, 1>"};
  deck<ending> endings_ = {{"dense<{0}>", "mse"},
                           {"dense<1>", "mae"},
                           {"dense<{0}> | tanh", "huber"},
                           {"dense<1> | sigmoid", "binary_cross_entropy"},
                           {"dense<{0}> | softmax", "cross_entropy"},
                           {"normal<{0}>", "normal_loss"},
                           {"sigma<1>", "normal_loss"},
                           {"mixture<2, {0}>", "mixture_loss"},
                           {"laplace_mixture<1, {0}>", "mixture_loss"},
                           {"concentration", "dirichlet_loss<3>"},
                           {"quantiles<0.1, 0.5, 0.9>", "pinball"},
                           {"dense<{0}>", "loss<log_cosh>"}};
};

constexpr const char* preamble = R"(#pragma once
#include <cmath>
#include <ingot/dsl.hpp>
namespace ingot::drawn {
inline float snake(float x) { return x + std::sin(x) * std::sin(x); }
inline float log_cosh(float prediction, float target) { return std::log(std::cosh(prediction - target)); }
// Wide and deep enough for Winograd's bands, and for changes to be followed round a shortcut.
inline constexpr auto small_resnet = model(
    input<3, 37, 30> | conv2d<16, 5, {.stride = 2, .padding = 2}> | relu | max_pool2d<3, {.stride = 1, .padding = 1}> |
    residual(conv2d<16, 3, {.padding = 1}>) | tanh |
    residual(conv2d<32, 3, {.stride = 2, .padding = 1}>, conv2d<32, 1, {.stride = 2}>) | global_avg_pool | dense<5>);
// Wide enough for zeros to be skipped, with ragged runs and columns.
inline constexpr auto rectified = model(input<5> | dense<250> | relu | dense<125> | relu | dense<3>, mse);
)";

}  // namespace

int main(int argc, char** argv) try {
  const std::span arguments(argv, argc);
  if (arguments.size() != 5) return 2;
  drawer draw(std::stoul(arguments[2]));
  const int dense = std::stoi(arguments[3]);
  auto file = fmt::output_file(arguments[1]);
  file.print("{}", preamble);
  std::vector<std::string> names = {"small_resnet", "rectified"};
  for (int number = 0; number < dense + std::stoi(arguments[4]); ++number) {
    names.push_back(fmt::format("{}_{}", number < dense ? "dense" : "convolutional", number));
    file.print("inline constexpr auto {} = {};\n", names.back(),
               number < dense ? draw.dense_network() : draw.convolutional_network());
  }
  file.print("}}\n#define INGOT_DRAWN_MODELS ingot::drawn::{}\n", fmt::join(names, ", ingot::drawn::"));
} catch (const std::exception& failure) {
  std::fputs(failure.what(), stderr);
  return 1;
}
