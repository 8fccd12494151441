#include "reference/recording.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <ingot/data/safetensors.hpp>

#include "frontend/read_models.hpp"

namespace ingot::test {
namespace {

double largest(const std::vector<double>& values) {
  return std::abs(std::ranges::max(values, {}, [](double x) { return std::abs(x); }));
}

}  // namespace

std::filesystem::path recorded(const std::string& name) {
  return tests_folder / "reference/recordings" / name;
}

recording::recording(const std::string& model) {
  const std::string name = model.substr(model.rfind(':') + 1);
  weights = recorded(name + ".weights.safetensors");
  const safetensors_reader state(weights);
  for (const auto& entry : state.tensors()) given.parameters[entry.first] = state.values<double>(entry.first);

  const safetensors_reader file(recorded(name + ".safetensors"));
  given.rows = static_cast<ir::extent>(file.tensor("input").shape[0]);
  for (const auto& [key, tensor] : file.tensors()) {
    if (key.starts_with("initial/")) {
      initial[key.substr(key.find('/') + 1)] = file.values<double>(key);
    } else {
      (tensor.type == element_type::f32 ? given.inputs : expected)[key] = file.values<double>(key);
    }
  }
}

void recording::check(const ir::named_arrays& results, double tolerance) const {
  CHECK(results.size() == expected.size());
  for (const auto& [name, truth] : expected) {
    CAPTURE(name);
    REQUIRE(results.contains(name));
    const std::vector<double>& actual = results.at(name);
    REQUIRE(actual.size() == truth.size());

    // The true gradient of a bias before batch norm is zero, so its weight's gives the scale.
    const bool vanishes = name.ends_with(".bias") && largest(truth) < 1e-12;
    const double scale = largest(vanishes ? expected.at(name.substr(0, name.rfind('.')) + ".weight") : truth);
    const auto [found, wanted] = std::ranges::mismatch(
        actual, truth, [&](double a, double b) { return std::abs(a - b) <= tolerance * scale; });
    if (found != actual.end())
      FAIL_CHECK("element " << found - actual.begin() << " is " << *found << ", not " << *wanted);
  }
}

}  // namespace ingot::test
