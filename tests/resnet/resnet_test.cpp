#include <algorithm>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <cstdlib>
#include <ingot/data/safetensors.hpp>
#include <ingot/image/imagenet.hpp>
#include <ingot/image/prepare.hpp>
#include <ingot/network.hpp>

#include "imagenet.hpp"
#include "models.kernels.hpp"
#include "support/outside_data.hpp"
#include "support/refusal.hpp"
#include "support/temporary_folder.hpp"

namespace ingot::test {
namespace {

any_network published(const std::string& name) {
  std::filesystem::path weights;
  try {
    weights = imagenet::weights(name);
  } catch (const error& failure) {
    SKIP(failure.what());
  }
  return name == "resnet18" ? any_network(network<resnet18>(weights)) : network<resnet50>(weights);
}

/// Sets an environment variable for as long as it lives.
class variable {
 public:
  variable(const char* name, const std::string& value) : name_(name) {
    if (const char* earlier = std::getenv(name)) earlier_ = earlier;
    setenv(name, value.c_str(), 1);
  }
  variable(const variable&) = delete;
  variable& operator=(const variable&) = delete;
  ~variable() { setenv(name_, earlier_.c_str(), 1); }

 private:
  const char* name_;
  std::string earlier_;
};

TEST_CASE("the published ResNets give PyTorch's logits") {
  const std::string name = GENERATE("resnet18", "resnet50");
  any_network net = published(name);
  const image cat = read_image(imagenet::cat_photo());
  image_preparation crop_only = preparation_for(net);
  crop_only.recipe.resize = cat.height;
  std::vector<float> logits(1000);
  net.predict_until("logits", prepare_image(cat, crop_only), logits);

  const auto expected = safetensors_reader(RECORDED_LOGITS).values<double>(name);
  double largest = 0, worst = 0;
  for (std::size_t i = 0; i < logits.size(); ++i) {
    largest = std::max(largest, std::abs(expected[i]));
    worst = std::max(worst, std::isnan(logits[i]) ? HUGE_VAL : std::abs(logits[i] - expected[i]));
  }
  CAPTURE(name);
  CHECK(worst / largest < 1e-4);
}

TEST_CASE("the published ResNets know a killer whale") {
  const image orca = read_image(outside_data("images/orca.jpg"));
  any_network net = published(GENERATE("resnet18", "resnet50"));
  std::vector<float> probabilities(1000);
  net.predict(prepare_image(orca, preparation_for(net)), probabilities);
  CHECK(resembles_imagenet_classifier(net));
  CHECK(imagenet_classes().at(std::ranges::max_element(probabilities) - probabilities.begin()) ==
        "killer whale");
}

TEST_CASE("weights with the wrong hash are not kept") {
  const temporary_folder mirror, cache;
  mirror.write("timm/resnet18.a1_in1k/resolve/main/model.safetensors", "other weights");
  const variable endpoint("HF_ENDPOINT", "file://" + mirror.path().string());
  const variable cache_home("XDG_CACHE_HOME", cache.path());
  check_refused([] { imagenet::weights("resnet18"); }, {"cannot fetch timm/resnet18"});
  CHECK(std::filesystem::is_empty(cache / "ingot/weights"));
}

}  // namespace
}  // namespace ingot::test
