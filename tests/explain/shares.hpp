// Captum's recorded results, and comparisons of attributions.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <ingot/data/safetensors.hpp>
#include <ingot/explain/explainer.hpp>
#include <ingot/network.hpp>
#include <numeric>
#include <string>
#include <vector>

#include "models.kernels.hpp"

namespace ingot::test {

using enum attribution_method;
using values = std::vector<double>;

inline const std::filesystem::path fixtures = FIXTURES;

inline values recorded(const any_network& network, const std::string& name) {
  return safetensors_reader(fixtures / "captum.safetensors")
      .values<double>(network.table().name + ("/" + name));
}

/// With the weights that Captum explained.
template <const auto& Model>
any_network twin() {
  return network<Model>(fixtures / (kernels_of<Model>::table()->name + std::string(".safetensors")));
}

inline double sum_of(const values& terms) { return std::accumulate(terms.begin(), terms.end(), 0.0); }

/// Relative, in L2. Never under a tolerance if any value is NaN.
inline double distance(const values& found, const values& expected) {
  REQUIRE(found.size() == expected.size());
  double apart = 0, size = 0;
  for (std::size_t i = 0; i < found.size(); ++i) {
    apart += (found[i] - expected[i]) * (found[i] - expected[i]);
    size += expected[i] * expected[i];
  }
  return apart == 0 ? 0 : std::sqrt(apart / size);
}

inline values predict(any_network network, const values& row) {
  values outputs(network.table().output.size);
  network.predict(row, outputs);
  return outputs;
}

inline values logits(any_network network, const values& row) {
  values found(network.table().output.size);
  network.predict_until("logits", row, found);
  return found;
}

/// The same network on a table that lacks the shortcut kernels.
class without_shortcuts {
 public:
  explicit without_shortcuts(const any_network& whole) : table_(whole.table()), network_(table_) {
    table_.jacobian = table_.path_gradient = table_.deeplift = table_.class_map = table_.revise = {};
    network_.assign(whole.parameters(), whole.metadata());
  }
  without_shortcuts(const without_shortcuts&) = delete;
  without_shortcuts& operator=(const without_shortcuts&) = delete;

  const any_network& network() const { return network_; }

 private:
  ingot_table table_;
  any_network network_;
};

}  // namespace ingot::test
