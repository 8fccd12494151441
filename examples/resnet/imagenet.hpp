// What goes with the ResNets: their published weights and a photo to try.
#pragma once

#include <filesystem>
#include <string>

namespace imagenet {

/// The file of timm's weights for "resnet18" or "resnet50", downloaded into the user's cache folder on first
/// use. Throws an `ingot::error` that starts with "cannot fetch" if it cannot be had.
std::filesystem::path weights(const std::string& model);

std::filesystem::path cat_photo();

}  // namespace imagenet
