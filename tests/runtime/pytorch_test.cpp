// Against results that record.py took from PyTorch.
#include <ingot/data/safetensors.hpp>
#include <map>
#include <string>

#include "runtime/rows.hpp"

using namespace ingot;
using namespace ingot::test;

namespace {

constexpr double tolerance = 1e-5;

struct recording {
  explicit recording(const std::string& name)
      : weights(fixtures / (name + ".safetensors")), file(fixtures / (name + "_results.safetensors")) {}

  std::vector<float> operator[](const std::string& key) const { return file.values<float>(key); }

  void check_trained(const any_network& network, const std::vector<float>& losses,
                     const std::string& run) const {
    CAPTURE(run);
    CHECK(relative_error(losses, (*this)[run + "/losses"]) < tolerance);
    for (const std::string_view key : network.keys()) {
      CAPTURE(key);
      CHECK(relative_error(network.get(key), (*this)[run + "/" + std::string(key)]) < tolerance);
    }
  }

  std::filesystem::path weights;
  safetensors_reader file;
};

void check_predictions(any_network network, const recording& recorded) {
  network.load(recorded.weights);
  const std::vector<float> inputs = recorded["inputs"];
  CHECK(relative_error(predictions(network, inputs), recorded["outputs"]) < tolerance);

  std::vector<float> values(recorded["logits"].size()), gradients(inputs.size());
  network.predict_until("logits", inputs, values);
  CHECK(relative_error(values, recorded["logits"]) < tolerance);

  differentiator gradients_of(network);
  gradients_of.of_outputs(inputs, recorded["cotangents"], values, gradients);
  CHECK(relative_error(values, recorded["outputs"]) < tolerance);
  CHECK(relative_error(gradients, recorded["gradient_of_outputs"]) < tolerance);
  gradients_of.of_logits(inputs, recorded["cotangents"], values, gradients);
  CHECK(relative_error(values, recorded["logits"]) < tolerance);
  CHECK(relative_error(gradients, recorded["gradient_of_logits"]) < tolerance);
}

void check_fit(any_network network, const recording& recorded, const std::string& run, fit_options options) {
  network.load(recorded.weights);
  options.steps = 10;
  options.batch = all_rows;
  options.rate = 0.05;
  options.validation = 0;
  std::vector<float> losses;
  for (const progress& check :
       fit(network, make_dataset(13, recorded["inputs"], recorded["targets"]), options).history)
    losses.push_back(static_cast<float>(check.training_loss));
  recorded.check_trained(network, losses, run);
}

}  // namespace

TEST_CASE("outputs, logits and input gradients are PyTorch's") {
  check_predictions(network<regressor>(), recording("regressor"));
  check_predictions(network<classifier>(), recording("classifier"));
}

TEST_CASE("ten steps of each optimiser and schedule are PyTorch's") {
  const std::map<std::string, fit_options> runs{
      {"sgd", {.optimizer = sgd}},
      {"momentum", {.optimizer = {.rule = update_rule::sgd, .momentum = 0.9, .weight_decay = 0.01}}},
      {"adagrad", {.optimizer = adagrad}},
      {"adam", {}},
      {"adam_tuned", {.optimizer = {.weight_decay = 0.1, .beta1 = 0.8, .beta2 = 0.9, .epsilon = 1e-3}}},
      {"adamw", {.optimizer = adamw}},
      {"clip", {.optimizer = {.rule = update_rule::sgd, .clip = 0.1}}},
      {"cosine", {.optimizer = sgd, .schedule = schedule::cosine}},
      {"step", {.optimizer = sgd, .schedule = schedule::step, .decay = 0.5, .decay_epochs = 3}}};
  for (const auto& [run, options] : runs)
    check_fit(network<regressor>(), recording("regressor"), run, options);
}

TEST_CASE("batch norm's statistics and counter advance as PyTorch's do") {
  check_fit(network<classifier>(), recording("classifier"), "adam", {});
}

TEST_CASE("a trainer's steps are PyTorch's") {
  const recording recorded("classifier");
  network<classifier> net(recorded.weights);
  std::vector<float> losses(10);
  {
    trainer steps(net, {.batch = 4, .rate = 0.05});
    for (float& loss : losses) loss = steps.step({recorded["inputs"], recorded["targets"]});
  }
  recorded.check_trained(net, losses, "adam");
}

TEST_CASE("version-1 weights open, and are saved as the tensors that PyTorch loaded with strict=True") {
  const recording recorded("version_1");
  network<classifier> net(recorded.weights);
  CHECK(relative_error(predictions(net, recorded["inputs"]), recorded["outputs"]) < tolerance);
  CHECK(net.metadata().columns == penguin_species().schema);

  const temporary_folder folder;
  net.save(folder / "again");
  const safetensors_reader loaded(recorded.weights), saved(folder / "again");
  REQUIRE(saved.tensors().size() == loaded.tensors().size());
  for (const auto& [key, tensor] : loaded.tensors()) {
    CHECK(saved.tensor(key).type == tensor.type);
    CHECK(saved.tensor(key).shape == tensor.shape);
    CHECK(saved.values<double>(key) == loaded.values<double>(key));
  }
}
