#include <ingot/data/safetensors.hpp>
#include <ingot/image/folder.hpp>

#include "data/damage.hpp"
#include "support/refusal.hpp"

#include <algorithm>
#include <cmath>

namespace ingot::test {
namespace {

namespace fs = std::filesystem;
using extents = std::vector<std::size_t>;

const fs::path fixtures = FIXTURES;

float largest_difference(const std::vector<float>& found, const std::vector<float>& expected) {
  REQUIRE(found.size() == expected.size());
  float largest = 0;
  for (std::size_t i = 0; i < found.size(); ++i)
    largest = std::max(std::abs(found[i] - expected[i]), largest);
  return largest;
}

image_preparation preparation(const extents& input, const ingot_image_recipe* recipe = nullptr) {
  return preparation_for({.rank = input.size(), .extents = input.data(), .size = 0}, recipe);
}

image plain(std::size_t width, std::size_t height, std::uint8_t level) {
  return {width, height, std::vector<std::uint8_t>(width * height * image::channels, level)};
}

TEST_CASE("each kind of image decodes as Pillow decodes it") {
  const safetensors_reader expected(fixtures / "decoded.safetensors");
  CHECK(expected.tensors().size() == 20);
  for (const auto& [name, tensor] : expected.tensors()) {
    INFO(name);
    const image picture = read_image(fixtures / name);
    CHECK(extents{picture.height, picture.width, image::channels} == tensor.shape);
    CHECK(largest_difference({picture.pixels.begin(), picture.pixels.end()}, expected.values<float>(name)) <=
          (name.ends_with(".png") ? 0.F : 1.F));
  }
}

TEST_CASE("preparation is within two grey levels of torchvision's") {
  const image photo = read_image(fixtures / "scene.png");
  const safetensors_reader expected(fixtures / "prepared.safetensors");
  CHECK(expected.tensors().size() == 5);
  for (const auto& [resize, tensor] : expected.tensors()) {
    INFO(resize);
    const ingot_image_recipe recipe{std::stoul(resize), {0.5, 0.4, 0.3}, {0.2, 0.3, 0.4}};
    std::vector<float> levels = prepare_image(photo, preparation(tensor.shape, &recipe));
    for (std::size_t i = 0; i < levels.size(); ++i) {
      const std::size_t channel = i * tensor.shape[0] / levels.size();
      levels[i] = 255 * (levels[i] * recipe.deviation[channel] + recipe.mean[channel]);
    }
    CHECK(largest_difference(levels, expected.values<float>(resize)) <= 2);
  }
}

TEST_CASE("with no recipe any photo covers the input") {
  std::mt19937 random = seeded(4);
  for (int trial = 0; trial < 200; ++trial) {
    const std::size_t height = 1 + random() % 20, width = 1 + random() % 20;
    const image photo = plain(1 + random() % 60, 1 + random() % 60, 255);
    CHECK(prepare_image(photo, preparation({1, height, width})) == std::vector<float>(height * width, 1));
  }
  const image scene = read_image(fixtures / "scene.png");
  CHECK(resize_and_crop(scene, preparation({3, scene.height, scene.width})) == scene);
  check_refused([] { preparation({784}); }, {"input<784>"});
}

TEST_CASE("a written PNG comes back, whatever it is called") {
  const temporary_folder folder;
  const image scene = read_image(fixtures / "scene.png");
  write_png(folder / "scene.jpg", scene);
  CHECK(read_image(folder / "scene.jpg") == scene);
}

TEST_CASE("a bad image is refused by name") {
  const temporary_folder folder;
  const auto refused = [&](const std::string& contents, std::string_view cause) {
    check_refused([&] { read_image(folder.write("photo.jpg", contents)); }, {"photo.jpg", cause});
  };
  refused("", "empty");
  refused("<!DOCTYPE html>", "not a PNG or JPEG");
  for (const char* name : {"scene.png", "turned_6.jpg", "progressive.jpg"}) {
    const std::string whole = contents_of(fixtures / name);
    for (std::size_t cut = 3; cut < 60; cut += 7) refused(whole.substr(0, whole.size() - cut), "truncated");
    check_survives_damage(whole, read_image, 200);
  }
  std::string jpeg = contents_of(fixtures / "grey.jpg");
  const std::size_t size_field = jpeg.find("\xFF\xC0") + 5;
  refused(jpeg.replace(size_field, 4, "\x02\x01\x02\x01"), "too short for 513 by 513");
  refused(jpeg.replace(size_field, 4, "\xF0\x01\xF0\x01"), "limit");
}

TEST_CASE("a folder for each class makes a data set") {
  const temporary_folder folder;
  for (const char* name : {"dog/notes.txt", "cat/._b.png", "cat/deep/notes.txt", ".cache/a.png"})
    folder.write(name, "x");
  write_png(folder / "dog/a.PNG", plain(5, 4, 255));
  write_png(folder / "cat/deep/download", plain(3, 9, 0));
  const image_preparation tiny = preparation({1, 1, 1});
  const dataset data = read_image_classes(folder / "", tiny);
  CHECK(data.schema.targets[0].categories == std::vector<std::string>{"cat", "dog"});
  CHECK(data.inputs.values == std::vector<float>{0, 1});
  CHECK(data.targets.values == std::vector<float>{0, 1});
  CHECK(list_images(folder.path()).size() == 2);

  const std::vector<std::string> labels{"dog", "fox", "cat"};
  CHECK(read_image_classes(folder.path(), tiny, labels).targets.values == std::vector<float>{2, 0});
  check_refused([&] { read_image_classes(folder.path(), tiny, std::span(labels).first(2)); },
                {"\"cat\" was not seen"});
  check_refused([&] { read_image_classes(folder / "dog", tiny); }, {"a.PNG", "no class"});
  check_refused([&] { read_image_classes(folder / "absent", tiny); }, {"absent"});
  folder.write("dog/c.heic", "unsupported");
  check_refused([&] { read_image_classes(folder.path(), tiny); }, {"c.heic"});
}

}  // namespace
}  // namespace ingot::test
