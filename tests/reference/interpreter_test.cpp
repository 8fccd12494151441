// The language, the front end, differentiation and the interpreter, against PyTorch.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <ingot/data/safetensors.hpp>

#include "frontend/read_models.hpp"
#include "passes/differentiate.hpp"
#include "reference/recording.hpp"
#include "support/temporary_folder.hpp"

namespace ingot::test {
namespace {

/// The formulas' constants, such as batch norm's epsilon, are floats.
constexpr double tolerance = 1e-7;

ir::function results_of(const ir::model& model) {
  const ir::value logits = std::ranges::find(model.taps, "logits", &ir::named_value::name)->tensor;
  const ir::value cotangent = ir::input("cotangent", model.output->shape);
  ir::function results{{"output", model.output},
                       {"logits", logits},
                       {"input_gradient", passes::differentiate(model.output, cotangent, {model.input})[0]},
                       {"logit_gradient", passes::differentiate(logits, cotangent, {model.input})[0]}};
  if (!model.loss) return results;

  results.push_back({"evaluation_loss", model.loss->evaluation});
  results.push_back({"training_loss", model.loss->training});
  for (const auto& [key, next] : model.loss->statistics) results.push_back({"statistics/" + key, next});
  for (const ir::stored_tensor& tensor : model.tensors) {
    if (tensor.kind != INGOT_TRAINED) continue;
    const ir::value parameter = ir::parameter(tensor.key, tensor.shape);
    results.push_back({"gradient/" + tensor.key,
                       passes::differentiate(model.loss->training, ir::constant(1), {parameter})[0]});
  }
  return results;
}

void check_state_dict(const ir::model& model, const recording& truth) {
  const safetensors_reader file(truth.weights);
  CHECK(model.tensors.size() == file.tensors().size());
  for (const ir::stored_tensor& tensor : model.tensors) {
    CAPTURE(tensor.key, tensor.low, tensor.high);
    CHECK(std::vector<std::size_t>(tensor.shape.begin(), tensor.shape.end()) ==
          file.tensor(tensor.key).shape);
    // Of a thousand draws or more, the extremes lie this near the ends.
    const double margin = 0.01 * (tensor.high - tensor.low);
    CHECK(std::abs(truth.initial.at(tensor.key)[0] - tensor.low) <= margin);
    CHECK(std::abs(truth.initial.at(tensor.key)[1] - tensor.high) <= margin);
  }
}

}  // namespace

TEST_CASE("the interpreter gives PyTorch's results") {
  const reading found = read_models(tests_folder / "reference/models.hpp");
  REQUIRE_FALSE(found.models.empty());
  for (const auto& [name, model] : found.models) {
    CAPTURE(name);
    const recording truth(name);
    check_state_dict(model, truth);
    truth.check(ir::interpret(results_of(model), truth.given), tolerance);
  }
}

TEST_CASE("the ResNets have torchvision's keys and shapes") {
  const reading found = read_models(tests_folder / "../dsl/include/ingot/models/resnet.hpp");
  for (const std::string name : {"resnet18", "resnet50"}) {
    std::string listing;
    for (const ir::stored_tensor& tensor : found.models.at("ingot::models::" + name).tensors) {
      listing += tensor.key;
      for (const ir::extent size : tensor.shape) listing += " " + std::to_string(size);
      listing += "\n";
    }
    CHECK(listing == contents_of(recorded(name + ".txt")));
  }
}

}  // namespace ingot::test
