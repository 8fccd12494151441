// Says what is in a photo, with ImageNet weights exactly as they were published for PyTorch.
//   resnet [PHOTO [resnet18|resnet50 [WEIGHTS]]]
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ingot/image/imagenet.hpp>
#include <ingot/image/prepare.hpp>
#include <ingot/runtime.hpp>
#include <numeric>
#include <string>
#include <vector>

#include "imagenet.hpp"
#include "models.kernels.hpp"

int main(int argc, char** argv) try {
  const nn::image photo = nn::read_image(argc > 1 ? argv[1] : imagenet::cat_photo());
  const std::string name = argc > 2 ? argv[2] : "resnet18";
  if (name != "resnet18" && name != "resnet50")
    throw nn::error("the model is resnet18 or resnet50, not " + name);
  const std::filesystem::path weights = argc > 3 ? argv[3] : imagenet::weights(name);
  nn::any_network net =
      name == "resnet18" ? nn::any_network(nn::network<resnet18>(weights)) : nn::network<resnet50>(weights);

  // The model carries its own resize, crop and normalisation.
  const std::vector<float> input = nn::prepare_image(photo, nn::preparation_for(net));
  std::vector<float> probabilities(net.table().output.size);
  const auto start = std::chrono::steady_clock::now();
  net.predict(input, probabilities);
  const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;

  const std::vector<std::string> classes = nn::imagenet_classes();
  std::vector<std::size_t> ranking(classes.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::sort(ranking, std::greater(), [&](std::size_t index) { return probabilities[index]; });
  std::printf("%s, in %.0f ms with %s kernels:\n", name.c_str(), took.count(), net.table().instruction_set);
  for (const std::size_t index : std::span(ranking).first(5))
    std::printf("%6.1f%%  %s\n", 100 * probabilities[index], classes[index].c_str());

  const std::string& best = classes[ranking.front()];
  return argc > 1 || best == "tabby" || best.ends_with(" cat") ? 0 : 1;
} catch (const nn::error& failure) {
  std::fprintf(stderr, "error: %s\n", failure.what());
  return 2;
}
