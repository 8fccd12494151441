// The names of ImageNet's classes, which published weights do not hold.
#pragma once

#include <ingot/any_network.hpp>

#include <string>
#include <vector>

namespace ingot {

/// All 1,000, in the order of a classifier's outputs.
std::vector<std::string> imagenet_classes();

/// Whether the network has imported weights, takes photos normalised as ImageNet's are, and gives 1,000
/// probabilities.
bool resembles_imagenet_classifier(const any_network& network);

}  // namespace ingot
