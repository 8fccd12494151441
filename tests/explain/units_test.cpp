// Results are in the user's terms.
#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <ingot/explain/linearizer.hpp>
#include <ingot/uncertainty/distribution.hpp>

#include "explain/shares.hpp"
#include "support/allocations.hpp"

namespace ingot::test {
namespace {

using Catch::Approx;

const scaling far_from_one{.inputs = {{1.7e9, -5, 0, 20}, {0.25, 1000, 1e-3, 2}}, .targets = {{3000}, {400}}};

any_network scaled(any_network network, const scaling& units) {
  network.set_scaling(units);
  return network;
}

TEST_CASE("shares are in the target's units, from the training mean") {
  const network<quadratic> bare(3);
  const any_network network = scaled(bare, far_from_one);
  const values seen{1, -2, 0.5, 1.5}, row{1.7e9 + 0.25, -2005, 5e-4, 23};
  for (const attribution_method method :
       {ig, occlusion, saliency, gradient_x_input, gradient_shap, deeplift, shapley}) {
    attribution expected = explainer(bare).explain(seen, {.method = method});
    for (double& share : expected.values) share *= 400;
    for (double& error : expected.standard_errors) error *= 400;
    const attribution shares = explainer(network).explain(row, {.method = method});
    CAPTURE(method);
    CHECK(distance(shares.values, expected.values) < 1e-6);
    CHECK(distance(shares.standard_errors, expected.standard_errors) < 1e-6);
    CHECK(shares.value == Approx(predict(network, row)[0]));
  }

  explainer explains(network);
  const values mean = far_from_one.inputs.offsets;
  CHECK(*explains.explain(row).baseline_value == Approx(predict(network, mean)[0]));
  CHECK(explains.explain(row, {.baseline = mean}).values == explains.explain(row).values);
  CHECK(explains.explain(row, {.method = saliency, .smooth = smoothing{.noise = 0, .squared = true}})
            .values[0] == Approx(std::pow(explains.explain(row, {.method = saliency}).values[0], 2)));

  values two = row;
  two.insert(two.end(), mean.begin(), mean.end());
  CHECK(distance(explains.explain_rows(make_samples(std::span<const double>(two), {4}))[0].values,
                 explains.explain(row).values) < 1e-6);
}

TEST_CASE("a mixture's mean is explained by default, and any of its outputs on request") {
  const any_network network = scaled(ingot::network<skewed>(1), {.targets = {{100}, {7}}});
  const values row{1, -2, 0.5}, baseline{0.5, 1, -1};
  const auto mean_at = [&](const values& at) {
    const values outputs = predict(network, at);
    return distribution({.head = network.table().head, .values = outputs.data()}).mean();
  };
  explainer explains(network);
  for (const attribution_method method : {ig, shapley}) {
    const attribution shares = explains.explain(row, {.method = method, .baseline = baseline});
    CHECK(shares.explained.of == quantity::kind::mixture_mean);
    CHECK(shares.value == Approx(mean_at(row)));
    CHECK(sum_of(shares.values) == Approx(mean_at(row) - mean_at(baseline)).epsilon(1e-4));
  }
  for (std::size_t index = 0; index < network.table().output.size; ++index)
    CHECK(sum_of(explains.explain(row, {.index = index, .baseline = baseline}).values) ==
          Approx(predict(network, row)[index] - predict(network, baseline)[index]).margin(1e-4));
}

TEST_CASE("a calibrated classifier's probability and predicted class are those that it predicts") {
  // The second calibration gives each class the probability of the next.
  for (const calibration& known :
       {calibration{.rows = 9, .temperature = 3},
        calibration{.rows = 9, .weights = {0, 1, 0, 0, 0, 1, 1, 0, 0}, .biases = {0, 0, 0}}}) {
    any_network network = twin<cnn>();
    metadata described = network.metadata();
    described.calibration = known;
    network.set_metadata(described);
    const values row = recorded(network, "input"), odds = predict(network, row);
    const auto predicted = static_cast<std::size_t>(std::ranges::max_element(odds) - odds.begin());
    const double rise = odds[predicted] - predict(network, values(row.size()))[predicted];

    explainer explains(network);
    for (const attribution_method method : {ig, shapley}) {
      const attribution shares = explains.explain(row, {.method = method, .probability = true});
      CHECK(shares.value == Approx(odds[predicted]));
      CHECK(sum_of(shares.values) == Approx(rise).epsilon(accepted_gap));
    }
    for (const attribution_method method : {saliency, cam})
      CHECK(explains.explain(row, {.method = method}).values ==
            explains.explain(row, {.method = method, .index = predicted}).values);
  }
}

TEST_CASE("a one-hot column is one feature") {
  any_network network = twin<tabular>();
  metadata described = network.metadata();
  described.columns.features = {{"length"}, {"island", {"a", "b", "c"}}, {"sex", {"f", "m"}}};
  network.set_metadata(described);
  CHECK(feature_names(network) == std::vector<std::string>{"length", "island", "sex"});

  const values row{0.5, 0, 1, 0, 1, 0}, baseline{0, 0.3, 0.3, 0.4, 0.5, 0.5};
  // Only the features whose bits are set have their own values.
  const auto with = [&](unsigned bits) {
    values mixed = baseline;
    for (std::size_t i = 0; i < row.size(); ++i)
      if ((bits & (i == 0 ? 1U : i < 4 ? 2U : 4U)) != 0) mixed[i] = row[i];
    return logits(network, mixed)[0];
  };
  explainer explains(network);
  const auto features = [&](explain_options options) {
    options.index = 0;
    options.baseline = baseline;
    return by_feature(network, explains.explain(row, options).values);
  };
  CHECK(distance(features({.method = occlusion}), {with(7) - with(6), with(7) - with(5), with(7) - with(3)}) <
        1e-5);
  const double front = with(7) - with(4), back = with(7) - with(1);
  CHECK(distance(features({.method = occlusion, .window = {2}}), {front, (front + back) / 2, back}) < 1e-5);
  const double island =
      (with(2) - with(0) + with(7) - with(5)) / 3 + (with(3) - with(1) + with(6) - with(4)) / 6;
  CHECK(features({.method = shapley, .samples = 20'000})[1] == Approx(island).margin(1e-3));
  CHECK(explains.deletion(row, explains.explain(row)).values.size() == 4);
}

TEST_CASE("a missing value spoils its own row's explanation, and no other's") {
  const any_network network = twin<tabular>();
  std::vector<float> rows(3 * 6, 0.5F);
  rows[8] = NAN;
  for (const attribution_method method : {ig, occlusion, saliency, gradient_shap, deeplift, shapley}) {
    const auto all = explainer(network).explain_rows(make_samples(rows, {6}), {.method = method});
    CHECK(std::ranges::all_of(all[1].values, [](double share) { return std::isnan(share); }));
    CHECK(distance(all[0].values, all[2].values) < 1e-6);
  }
}

void check_jacobian(const any_network& network, values row, const values& steps) {
  const std::size_t in = row.size(), out = network.table().output.size;
  linearizer linearize(network);
  values outputs(out), jacobian(out * in), expected(out * in);
  CHECK(allocations_in([&] { linearize(row, outputs, jacobian); }) == 0);
  CHECK(distance(outputs, predict(network, row)) < 1e-5);

  std::vector<float> narrow(row.begin(), row.end()), narrow_outputs(out), narrow_jacobian(out * in);
  CHECK(allocations_in([&] { linearize(narrow, narrow_outputs, narrow_jacobian); }) == 0);
  CHECK(distance({narrow_jacobian.begin(), narrow_jacobian.end()}, jacobian) < 1e-4);

  for (std::size_t j = 0; j < in; ++j) {
    const double step = steps[j % steps.size()], centre = row[j];
    row[j] = centre + step;
    const values above = predict(network, row);
    row[j] = centre - step;
    const values below = predict(network, row);
    row[j] = centre;
    for (std::size_t i = 0; i < out; ++i) {
      expected[i * in + j] = (above[i] - below[i]) / 2;
      jacobian[i * in + j] *= step;
    }
  }
  CHECK(distance(jacobian, expected) < 2e-3);
}

TEST_CASE("the value and the Jacobian are in the user's units, and allocate nothing") {
  const any_network mixture =
      scaled(network<skewed>(1), {.inputs = {{10, 0, -3}, {100, 0.01, 1}}, .targets = {{100}, {7}}});
  check_jacobian(mixture, {110, -0.02, -2.5}, {1, 1e-4, 1e-2});
  check_jacobian(without_shortcuts(mixture).network(), {110, -0.02, -2.5}, {1, 1e-4, 1e-2});
  check_jacobian(twin<tabular>(), recorded(twin<tabular>(), "input"), {2e-3});
  check_jacobian(scaled(network<quadratic>(1), {.by_row = scale_method::standard}), {1, 4, -2, 3}, {1e-2});
  check_jacobian(twin<series>(), recorded(twin<series>(), "input"), {1e-2});
}

TEST_CASE("a classifier's Jacobian is of its calibrated probabilities") {
  any_network network = twin<tabular>();
  metadata described = network.metadata();
  described.calibration = {.rows = 9, .temperature = 3};
  network.set_metadata(described);
  check_jacobian(network, recorded(network, "input"), {2e-3});
}

}  // namespace
}  // namespace ingot::test
