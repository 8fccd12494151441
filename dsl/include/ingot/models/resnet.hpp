// ResNets for ImageNet (He et al. 2015), with the keys of timm's and torchvision's.
#pragma once

#include <ingot/dsl.hpp>

namespace ingot::models {

namespace resnet {

/// Without a bias, as a batch norm always follows.
template <dsl::extent Channels, dsl::extent Kernel, dsl::extent Stride = 1>
inline constexpr auto conv =
    conv2d<Channels, Kernel,
           dsl::convolution_options{.stride = Stride, .padding = Kernel / 2, .bias = false}>;

inline constexpr auto stem = named<"conv1">(conv<64, 7, 2>) | named<"bn1">(batch_norm) | relu |
                             named<"maxpool">(max_pool2d<3, {.stride = 2, .padding = 1}>);

template <dsl::extent Channels, dsl::extent Stride = 1>
inline constexpr auto basic = named<"conv1">(conv<Channels, 3, Stride>) | named<"bn1">(batch_norm) | relu |
                              named<"conv2">(conv<Channels, 3>) | named<"bn2">(batch_norm);

template <dsl::extent Channels, dsl::extent Stride = 1>
inline constexpr auto bottleneck = named<"conv1">(conv<Channels / 4, 1>) | named<"bn1">(batch_norm) | relu |
                                   named<"conv2">(conv<Channels / 4, 3, Stride>) | named<"bn2">(batch_norm) |
                                   relu | named<"conv3">(conv<Channels, 1>) | named<"bn3">(batch_norm);

template <dsl::extent Channels, dsl::extent Stride>
inline constexpr auto downsample = named<"downsample">(conv<Channels, 1, Stride> | batch_norm);

/// One of the numbered blocks of a stage.
template <dsl::name Number>
constexpr auto block(auto... sides) {
  return named<Number>(residual(sides...) | relu);
}

template <dsl::extent Channels>
inline constexpr auto basic_stage =
    block<"0">(basic<Channels, 2>, downsample<Channels, 2>) | block<"1">(basic<Channels>);

/// The first three blocks of a stage.
template <dsl::extent Channels, dsl::extent Stride>
inline constexpr auto bottleneck_stage =
    block<"0">(bottleneck<Channels, Stride>, downsample<Channels, Stride>) |
    block<"1">(bottleneck<Channels>) | block<"2">(bottleneck<Channels>);

inline constexpr auto body18 = stem | named<"layer1">(block<"0">(basic<64>) | block<"1">(basic<64>)) |
                               named<"layer2">(basic_stage<128>) | named<"layer3">(basic_stage<256>) |
                               named<"layer4">(basic_stage<512>);

inline constexpr auto body50 = stem | named<"layer1">(bottleneck_stage<256, 1>) |
                               named<"layer2">(bottleneck_stage<512, 2> | block<"3">(bottleneck<512>)) |
                               named<"layer3">(bottleneck_stage<1024, 2> | block<"3">(bottleneck<1024>) |
                                               block<"4">(bottleneck<1024>) | block<"5">(bottleneck<1024>)) |
                               named<"layer4">(bottleneck_stage<2048, 2>);

inline constexpr auto pool = tap<"maps"> | global_avg_pool | tap<"features">;
inline constexpr auto classifier = named<"fc">(dense<1000>) | softmax;

}  // namespace resnet

inline constexpr auto imagenet_input =
    image_input<3, 224, 224,
                {.resize = 256, .mean = {0.485F, 0.456F, 0.406F}, .deviation = {0.229F, 0.224F, 0.225F}}>;

/// From an image to 512 features: all but the classifier, for fine-tuning.
inline constexpr auto resnet18_body = resnet::body18 | resnet::pool;

/// From an image to 2,048 features.
inline constexpr auto resnet50_body = resnet::body50 | resnet::pool;

inline constexpr auto resnet18 = model(imagenet_input | resnet18_body | resnet::classifier, cross_entropy);
inline constexpr auto resnet50 = model(imagenet_input | resnet50_body | resnet::classifier, cross_entropy);

}  // namespace ingot::models
