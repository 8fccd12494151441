// Which models the front end finds in a header, and what it says of them.
#include <fmt/format.h>

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <ingot/dsl.hpp>

#include "frontend/read_models.hpp"
#include "ir/interpret.hpp"
#include "support/temporary_folder.hpp"

namespace ingot::test {
namespace {

const std::string preamble = "#include <ingot/dsl.hpp>\nnamespace nn = ingot;\n";

}  // namespace

TEST_CASE("the models are the header's own constexpr variables") {
  const temporary_folder folder;
  const auto other =
      folder.write("other.hpp", preamble + "constexpr auto imported = nn::model(nn::input<1> | nn::relu);");
  const auto header = folder.write("models.hpp", R"(
      #include "other.hpp"
      constexpr auto layers = nn::input<2> | nn::dense<3>;
      template <int Width> constexpr auto family = nn::model(layers | nn::dense<Width>);
      inline constexpr auto plain = nn::model(layers);
      inline constexpr auto adopted = imported;
      namespace outer::inner { constexpr auto plain = family<4>; }
      namespace { constexpr auto hidden = family<5>; }
      struct holder { static constexpr auto member = family<6>; };
      inline void function() { constexpr auto local = family<7>; }
  )");
  const reading found = read_models(header);

  std::map<std::string, ir::extent> outputs;
  for (const auto& [name, model] : found.models) outputs[name] = model.output->shape[1];
  CHECK(outputs ==
        std::map<std::string, ir::extent>{
            {"plain", 3}, {"adopted", 1}, {"outer::inner::plain", 4}, {"hidden", 5}, {"holder::member", 6}});
  for (const auto& file : {header, other, tests_folder / "../dsl/include/ingot/dsl/layers/dense.hpp"}) {
    CHECK(std::ranges::count(found.dependencies, canonical(file).string()) == 1);
  }
}

TEST_CASE("a model comes with its layers, tensors, taps, head and recipe") {
  const temporary_folder folder;
  const auto header = folder.write("models.hpp", preamble + R"(
      inline float cube(float x) { return x * x * x; }
      constexpr auto m = nn::model(
          nn::image_input<1, 2, 2, {.resize = 3, .mean = {0.5F}, .deviation = {0.25F}}> | nn::frozen(nn::batch_norm) |
          nn::flatten | nn::tap<"flat"> | nn::activation<cube> | nn::named<"q">(nn::quantiles<0.1, 0.9>), nn::pinball);
      constexpr auto box = nn::model(nn::input<2> | nn::concentration, nn::dirichlet_loss<7>);
  )");
  const reading found = read_models(header);
  const ir::model& model = found.models.at("m");

  std::vector<std::string> layers;
  layers.reserve(model.layers.size());
  for (const auto& [key, text, output, parameters] : model.layers) {
    layers.push_back(fmt::format("{}: {} {} {}", key, text, ir::volume(output), parameters));
  }
  CHECK(layers == std::vector<std::string>{"0: batch_norm 4 2", "1: flatten 4 0", ": tap<\"flat\"> 4 0",
                                           "2: activation<cube> 4 0", "q: quantiles<0.1, 0.9> 2 10"});

  std::vector<ingot_tensor_kind> kinds(model.tensors.size());
  std::ranges::transform(model.tensors, kinds.begin(), &ir::stored_tensor::kind);
  CHECK(kinds == std::vector{INGOT_FROZEN, INGOT_FROZEN, INGOT_FROZEN, INGOT_FROZEN, INGOT_FROZEN_COUNTER,
                             INGOT_TRAINED, INGOT_TRAINED});
  CHECK(model.taps.at(0).name == "flat");
  CHECK(model.taps.at(1).name == "logits");
  CHECK(model.head.kind == INGOT_HEAD_QUANTILES);
  CHECK(model.head.levels == std::vector{0.1, 0.9});
  CHECK(model.image_recipe.value().resize == 3);
  CHECK(model.image_recipe.value().deviation[0] == 0.25F);

  const ir::model& box = found.models.at("box");
  CHECK(box.fingerprint == ingot::model(input<2> | concentration, dirichlet_loss<7>).fingerprint);
  CHECK(box.head.targets == 7);
  CHECK(box.loss.value().target_size == 1);
  CHECK(box.loss.value().black_box_size == 7);
}

TEST_CASE("the compiler's arguments reach shapes and functions") {
  const temporary_folder folder;
  const auto header = folder.write("models.hpp", preamble + R"(
      inline float scaled(float x) { return GAIN * x; }
      constexpr auto m = nn::model(nn::input<WIDTH> | nn::activation<scaled>);
  )");
  const ir::model model = read_models(header, {"-DGAIN=3", "-DWIDTH=2"}).models.at("m");
  CHECK(ir::interpret(model.output, {.inputs = {{"input", {1, 2}}}}) == std::vector<double>{3, 6});
  CHECK(refusal_of(header, {"-DGAIN=3"}).find("WIDTH") != std::string::npos);
}

}  // namespace ingot::test
