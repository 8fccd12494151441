#pragma once

#include <ingot/table.h>
#include <ingot/image/image.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace ingot {

class any_network;

/// How a photo becomes a network's input.
struct image_preparation {
  std::size_t channels = 3, height = 0, width = 0;
  ingot_image_recipe recipe{};
};

/// Throws unless `input` is 1 or 3 channels by height by width. With a null recipe the photo is resized to
/// just cover the input, and values run from 0 to 1.
image_preparation preparation_for(const ingot_shape& input, const ingot_image_recipe* recipe);
/// With the recipe that came with the network's weights, or else its model's.
image_preparation preparation_for(const any_network& network);

/// The part of the photo that the network sees: torchvision's antialiased bilinear `Resize`, then
/// `CenterCrop`.
image resize_and_crop(const image& photo, const image_preparation& preparation);

/// `resize_and_crop`, then grey if there is one channel, then normalised; channels first.
std::vector<float> prepare_image(const image& photo, const image_preparation& preparation);

}  // namespace ingot
