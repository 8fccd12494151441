#include <algorithm>
#include <ingot/image/folder.hpp>
#include <ingot/runtime.hpp>

#include "models.kernels.hpp"
#include "support/refusal.hpp"
#include "support/seeded.hpp"
#include "support/temporary_folder.hpp"

namespace ingot::test {
namespace {

using colour = std::array<unsigned, image::channels>;

image noisy(const colour& tint, std::mt19937& random) {
  image picture{12, 10};
  while (picture.pixels.size() < picture.width * picture.height * image::channels) {
    for (const unsigned level : tint) picture.pixels.push_back(level + random() % 100);
  }
  return picture;
}

void write_class(const std::filesystem::path& folder, const colour& tint, std::mt19937& random) {
  create_directories(folder);
  for (int i = 0; i < 8; ++i) write_png(folder / (std::to_string(i) + ".png"), noisy(tint, random));
}

TEST_CASE("fine-tuning learns new classes and leaves a frozen body as it was") {
  const temporary_folder folder;
  std::mt19937 random = seeded(6);
  const colour orange{150, 80, 0}, teal{0, 110, 110};
  write_class(folder / "old/red", {150, 0, 0}, random);
  write_class(folder / "old/green", {0, 150, 0}, random);
  write_class(folder / "old/blue", {0, 0, 150}, random);
  write_class(folder / "new/orange", orange, random);
  write_class(folder / "new/teal", teal, random);
  const fit_options briefly{.steps = 100, .rate = 0.02, .validation = 0};

  network<pretrained> first;
  fit(first, read_image_classes(folder / "old", preparation_for(first)), briefly);
  first.save(folder / "first.safetensors");

  network<tuned> second;
  check_refused([&] { second.load(folder / "first.safetensors"); }, {"first.safetensors"});
  second.load_all_but_head(folder / "first.safetensors");
  fit(second, read_image_classes(folder / "new", preparation_for(second)), briefly);

  CHECK(second.table().trained_size < first.table().trained_size);
  CHECK(first.get("1.running_mean") != std::vector<float>(8));
  for (const std::string_view key : first.keys()) {
    CAPTURE(key);
    CHECK((second.get(key) == first.get(key)) == !key.starts_with("5."));
  }
  CHECK(std::ranges::equal(second.metadata().columns.class_labels(), std::array{"orange", "teal"}));
  CHECK(second(prepare_image(noisy(orange, random), preparation_for(second)))[0] > 0.9);
  CHECK(second(prepare_image(noisy(teal, random), preparation_for(second)))[1] > 0.9);
}

}  // namespace
}  // namespace ingot::test
