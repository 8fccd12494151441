#include <ingot/image/prepare.hpp>

#include <ingot/any_network.hpp>
#include "data/messages.hpp"
#include "image/codecs.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace ingot {
namespace {

constexpr std::size_t channels = image::channels;

struct extent {
  std::size_t width, height;
};

extent resized_extent(const image& photo, const image_preparation& to) {
  const std::size_t side = to.recipe.resize;
  const extent least = side == 0 ? extent{to.width, to.height} : extent{side, side};
  if (least.width * photo.height >= least.height * photo.width)
    return {least.width, least.width * photo.height / photo.width};
  return {least.height * photo.width / photo.height, least.height};
}

/// One output position's share of consecutive input positions; none where the crop overhangs.
struct filter {
  std::size_t first = 0;
  std::vector<float> weights{};
};

/// A triangle as wide as the reduction, as in Pillow, for each position of an axis that the crop keeps.
std::vector<filter> make_filters(std::size_t original, std::size_t resized, std::size_t cropped) {
  const double scale = static_cast<double>(original) / static_cast<double>(resized),
               radius = std::max(scale, 1.0);
  const double margin = (static_cast<double>(resized) - static_cast<double>(cropped)) / 2;
  const double start =
      margin < 0 ? std::ceil(margin) : std::nearbyint(margin);  // halves go to even, as in Python

  std::vector<filter> filters(cropped);
  for (std::size_t i = 0; i < cropped; ++i) {
    const double centre = (start + static_cast<double>(i) + 0.5) * scale;
    if (centre < 0 || centre > static_cast<double>(original)) continue;
    auto& [first, weights] = filters[i];
    first = static_cast<std::size_t>(std::max(centre - radius + 0.5, 0.0));
    const std::size_t end = std::min(static_cast<std::size_t>(std::lround(centre + radius)), original);
    float total = 0;
    for (std::size_t j = first; j < end; ++j) {
      total += weights.emplace_back(1 - std::abs(static_cast<double>(j) + 0.5 - centre) / radius);
    }
    for (float& weight : weights) weight /= total;
  }
  return filters;
}

/// Filters down the columns and transposes, so that two calls resize both axes with one contiguous loop.
image filter_and_transpose(const image& from, std::span<const filter> filters) {
  image result{filters.size(), from.width, std::vector<std::uint8_t>(filters.size() * from.width * channels)};
  std::vector<float> sums(from.width * channels);
  for (std::size_t i = 0; i < filters.size(); ++i) {
    std::ranges::fill(sums, 0.5F);  // so that truncation rounds
    const std::uint8_t* row = &from.pixels[filters[i].first * sums.size()];
    for (const float weight : filters[i].weights) {
      for (float& sum : sums) sum += weight * static_cast<float>(*row++);
    }
    for (std::size_t x = 0; x < from.width; ++x) {
      std::copy_n(&sums[x * channels], channels, &result.pixels[(x * result.width + i) * channels]);
    }
  }
  return result;
}

/// ITU-R 601, as in Pillow.
float luma(const std::uint8_t* pixel) {
  return static_cast<float>(std::round(0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2]));
}

}  // namespace

image_preparation preparation_for(const ingot_shape& input, const ingot_image_recipe* recipe) {
  const std::span extents(input.extents, input.rank);
  if (input.rank != 3 || (extents[0] != 1 && extents[0] != channels)) {
    io::refuse("images need an input of 1 or 3 channels by height by width, but the model's is input<{}>",
               fmt::join(extents, ", "));
  }
  constexpr ingot_image_recipe plain{.resize = 0, .mean = {0, 0, 0}, .deviation = {1, 1, 1}};
  return {.channels = extents[0],
          .height = extents[1],
          .width = extents[2],
          .recipe = recipe != nullptr ? *recipe : plain};
}

image_preparation preparation_for(const any_network& network) {
  const auto& recipe = network.metadata().image_recipe;
  return preparation_for(network.table().input, recipe ? &*recipe : nullptr);
}

image resize_and_crop(const image& photo, const image_preparation& preparation) {
  io::check_image(photo);
  if (preparation.width == 0 || preparation.height == 0)
    io::refuse("an image cannot be cropped to no pixels");
  const extent resized = resized_extent(photo, preparation);
  const image half_done =
      filter_and_transpose(photo, make_filters(photo.height, resized.height, preparation.height));
  return filter_and_transpose(half_done, make_filters(photo.width, resized.width, preparation.width));
}

std::vector<float> prepare_image(const image& photo, const image_preparation& preparation) {
  const image cropped = resize_and_crop(photo, preparation);
  const bool is_grey = preparation.channels == 1;
  std::vector<float> values;
  values.reserve(cropped.pixels.size());
  for (std::size_t c = 0; c < (is_grey ? 1 : channels); ++c) {
    for (std::size_t i = 0; i < cropped.pixels.size(); i += channels) {
      const float level = is_grey ? luma(&cropped.pixels[i]) : static_cast<float>(cropped.pixels[i + c]);
      values.push_back((level / 255 - preparation.recipe.mean[c]) / preparation.recipe.deviation[c]);
    }
  }
  return values;
}

}  // namespace ingot
