#include <ingot/data/safetensors.hpp>

#include "points.hpp"

using namespace ingot;
using namespace ingot::test;

namespace {

bool are_same(const any_ensemble& a, const any_ensemble& b) {
  const auto same_parameters = [](const any_network& x, const any_network& y) {
    return std::ranges::equal(x.parameters().flat.values(), y.parameters().flat.values());
  };
  return std::ranges::equal(a.members(), b.members(), same_parameters) &&
         a.metadata().calibration == b.metadata().calibration && a.metadata().scaling == b.metadata().scaling;
}

}  // namespace

TEST_CASE("an ensemble's members disagree away from the data, and its intervals cover") {
  ensemble<gaussian> members(5);
  const std::vector<fit_report> reports = fit(members, draw_points(5000, 1, widening), {.steps = 4000});
  REQUIRE(reports.size() == 5);
  CHECK(reports[4].training_rows + reports[4].validation_rows + reports[4].calibration_rows == 5000);
  const evaluation result = evaluate(members, draw_points(4000, 2, widening));
  CHECK(*result.coverage == near(0.9, 0.04));
  CHECK(*result.noise_sigma == near(0.38, 0.03));
  CHECK(*result.model_sigma < 0.05);

  predictor predict(members);
  const double inside = predict({0.5}).distribution().model_variance();
  CHECK(inside > 0);
  CHECK(predict({4}).distribution().model_variance() > 25 * inside);
  double mean = 0;
  for (const any_network& member : members.members()) mean += predictor(member)({0.5}).mean() / 5;
  CHECK(predict({0.5}).mean() == near(mean, 1e-12));
}

TEST_CASE("no member sees the calibration rows, and the threads change nothing") {
  dataset data = draw_points(300, 0, widening);
  ensemble<gaussian> alone(3), together(3), shifted(3);
  fit(alone, data, {.steps = 200, .validate_on_last_rows = true, .threads = 1});
  fit(together, data, {.steps = 200, .validate_on_last_rows = true, .threads = 3});
  CHECK(are_same(alone, together));
  for (float& target : std::span(data.targets.values).last(39)) target += 100;
  fit(shifted, data, {.steps = 200, .validate_on_last_rows = true});
  CHECK(predictor(shifted)({0.5}).mean() == predictor(alone)({0.5}).mean());
}

TEST_CASE("an ensemble is one file with the keys of a ModuleList") {
  const temporary_folder folder;
  ensemble<gaussian> members(3);
  fit(members, draw_points(300, 0, widening), {.steps = 50});
  members.save(folder / "w");
  CHECK(are_same(ensemble<gaussian>(folder / "w"), members));
  check_refused([&] { network<gaussian>().load(folder / "w"); }, {"an ensemble of 3"});
  check_refused([&] { ensemble<fan>(folder / "w").size(); }, {"does not fit", "2.2.weight"});

  const safetensors_reader file(folder / "w");
  CHECK(file.tensors().size() == 12);
  CHECK(file.values<float>("1.2.weight") == members.members()[1].get("2.weight"));

  // As PyTorch saves it, with no metadata.
  std::vector<std::vector<float>> values;
  std::vector<tensor_view> tensors;
  for (const auto& [key, tensor] : file.tensors())
    tensors.push_back(
        {key, tensor.shape, std::span<const float>(values.emplace_back(file.values<float>(key)))});
  write_safetensors(folder / "bare", tensors);
  CHECK(ensemble<gaussian>(folder / "bare").members()[2].get("0.bias") == members.members()[2].get("0.bias"));
  tensors.erase(tensors.begin() + 4, tensors.begin() + 8);
  write_safetensors(folder / "gap", tensors);
  check_refused([&] { ensemble<gaussian>(folder / "gap").size(); }, {"unused", "2.0.bias"});
}

TEST_CASE("an ensemble resumes from its members' checkpoints") {
  const temporary_folder folder;
  const dataset data = draw_points(300, 0, widening);
  ensemble<gaussian> straight(3), resumed(3);
  fit(straight, data, {.steps = 400, .check_every = 50});
  fit(resumed, data, {.steps = 200, .check_every = 50, .checkpoint = folder / "c"});
  CHECK(exists(folder / "c.2"));
  resumed = ensemble<gaussian>(3, 99);
  fit(resumed, data, {.steps = 400, .check_every = 50, .checkpoint = folder / "c", .resume = true});
  CHECK(are_same(resumed, straight));
}

TEST_CASE("a failure in one member leaves the ensemble as it was") {
  ensemble<gaussian> members(3);
  const any_ensemble before = members;
  int calls = 0;
  const auto fail_once = [&](const progress&) { return ++calls != 30 ? true : throw error("enough"); };
  check_refused([&] { fit(members, draw_points(300, 0, widening), {.steps = 500, .callback = fail_once}); },
                {"enough"});
  CHECK(are_same(members, before));
}

TEST_CASE("only like networks make an ensemble") {
  network<gaussian> scaled;
  scaled.set_scaling({.inputs = {{1}, {2}}});
  check_refused([] { ensemble<gaussian>(0).size(); }, {"from 1 to"});
  check_refused([] { any_ensemble({network<gaussian>(), network<fan>()}).size(); }, {"gaussian and fan"});
  check_refused([&] { any_ensemble({network<gaussian>(), scaled}).size(); }, {"same scaling"});
}
