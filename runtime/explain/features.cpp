#include <ingot/explain/attribution.hpp>
#include <numeric>

#include "explain/windows.hpp"
#include "network/kernel_calls.hpp"

namespace ingot {

std::vector<std::string> feature_names(const any_network& network) {
  const ingot_shape& input = network.table().input;
  std::vector<std::string> names;
  if (input.rank != 1) return names;
  for (const column& feature : network.metadata().columns.features) names.push_back(feature.name);
  if (names.empty())
    for (std::size_t i = 0; i < input.size; ++i) names.push_back("input_" + std::to_string(i));
  return names;
}

std::vector<double> by_feature(const any_network& network, std::span<const double> values) {
  std::vector<double> sums;
  if (network.table().input.rank != 1 || values.empty()) return sums;
  internal::check_rows(values.size(), 1, network.table().input.size, "shares");
  for (const auto [first, last] : internal::features_of(network))
    sums.push_back(std::accumulate(values.data() + first, values.data() + last, 0.0));
  return sums;
}

}  // namespace ingot
