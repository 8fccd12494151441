#include <ingot/error.hpp>

#include "explain/shares.hpp"
#include "imagenet.hpp"

namespace ingot::test {
namespace {

/// As in record.py.
std::vector<float> pattern() {
  std::vector<float> image;
  for (int c = 0; c < 3; ++c)
    for (int y = 0; y < 224; ++y)
      for (int x = 0; x < 224; ++x) {
        const int rings = ((x - 90 - 10 * c) * (x - 90 - 10 * c) + (y - 120) * (y - 120)) / 24 % 160;
        image.push_back(static_cast<float>(rings + (7 * x + 13 * y + x * y) % 41 - 100) / 64);
      }
  return image;
}

TEST_CASE("ResNet-18's attributions are Captum's") {
  std::filesystem::path weights;
  try {
    weights = imagenet::weights("resnet18");
  } catch (const error& failure) {
    SKIP(failure.what());
  }
  const network<resnet18> published(weights);
  explainer explains(published);
  const auto error_of = [&](const std::string& name, const explain_options& options) {
    constexpr std::size_t kept_every = 61;
    const values all = explains.explain(pattern(), options).values;
    values kept;
    for (std::size_t i = 0; i < all.size(); i += kept_every) kept.push_back(all[i]);
    return distance(kept, recorded(published, name));
  };
  CHECK(error_of("cam", {.method = cam}) < 1e-3);
  CHECK(error_of("grad-cam", {.method = grad_cam}) < 1e-3);
  CHECK(error_of("occlusion", {.method = occlusion, .window = {3, 65, 65}, .stride = {3, 40, 40}}) < 1e-3);
  // Rounding flips some ReLUs.
  CHECK(error_of("ig", {.steps = 50}) < 2e-2);
  CHECK(error_of("saliency", {.method = saliency}) < 2e-2);
  CHECK(error_of("gradient-x-input", {.method = gradient_x_input}) < 2e-2);
  CHECK(*explains.explain(pattern(), {.method = deeplift}).gap < 1e-3);
}

}  // namespace
}  // namespace ingot::test
