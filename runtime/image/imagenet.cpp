#include <ingot/image/imagenet.hpp>

#include "network/roles.hpp"

#include <algorithm>
#include <array>

namespace ingot {
namespace {

constexpr std::array<const char*, 1000> names{
#include "imagenet_classes.inc"
};

}  // namespace

std::vector<std::string> imagenet_classes() { return {names.begin(), names.end()}; }

bool resembles_imagenet_classifier(const any_network& network) {
  constexpr std::array mean{0.485F, 0.456F, 0.406F};
  const metadata& known = network.metadata();
  return known.imported && known.image_recipe && std::ranges::equal(known.image_recipe->mean, mean) &&
         internal::output_classes(network.table()) == names.size();
}

}  // namespace ingot
