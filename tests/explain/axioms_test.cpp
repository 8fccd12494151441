// What theory says that each method must give.
#include <algorithm>
#include <catch2/catch_approx.hpp>

#include "explain/shares.hpp"

namespace ingot::test {
namespace {

using Catch::Approx;

any_network logit_with_slope(float slope) {
  network<logistic> made;
  made.set("0.weight", {slope});
  made.set("0.bias", {0});
  return made;
}

/// The sum of `weights` times the squares of `forms` of a, b, c and d.
any_network sum_of_squares(std::initializer_list<float> forms, std::initializer_list<float> weights) {
  network<quadratic> made;
  made.set("0.weight", forms);
  made.set("0.bias", {0, 0, 0, 0});
  made.set("2.weight", weights);
  made.set("2.bias", {0});
  return made;
}

/// ab, as ((a + b)² − (a − b)²) / 4.
any_network product() {
  return sum_of_squares({1, 1, 0, 0, 1, -1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, {0.25, -0.25, 0, 0});
}

TEST_CASE("Integrated Gradients of 3x at 2 is 6, for any steps and any batch") {
  const any_network network = logit_with_slope(3);
  const without_shortcuts plain(network);
  for (const any_network& each : {network, plain.network()})
    for (const std::size_t steps : {1, 2, 3, 50, 801, 4000})
      for (const std::size_t rows : {1, 9}) {
        const auto all =
            explainer(each).explain_rows(make_samples(std::vector<float>(rows, 2), {1}), {.steps = steps});
        CAPTURE(steps, rows);
        CHECK(all.back().values[0] == Approx(6).epsilon(1e-5));
        CHECK(all.back().steps == steps);
      }
}

TEST_CASE("a product is divided equally, there and back") {
  explainer explains(product());
  for (const attribution_method method : {ig, shapley}) {
    CHECK(distance(explains.explain({2, 3, 0, 0}, {.method = method}).values, {3, 3, 0, 0}) < 1e-5);
    CHECK(distance(explains.explain({0, 0, 0, 0}, {.method = method, .baseline = {2, 3, 0, 0}}).values,
                   {-3, -3, 0, 0}) < 1e-5);
  }
}

TEST_CASE("a saturated sigmoid is explained by its logit") {
  explainer explains(logit_with_slope(10));
  const attribution shares = explains.explain({2}, {.method = gradient_x_input});
  CHECK(shares.explained.of == quantity::kind::logit);
  CHECK(shares.values[0] == Approx(20));
  CHECK(std::abs(explains.explain({2}, {.method = gradient_x_input, .probability = true}).values[0]) < 1e-6);
}

TEST_CASE("complete methods add up to the prediction less the baseline's") {
  for (const any_network& network : {twin<tabular>(), twin<cnn>(), twin<series>()})
    for (const attribution_method method : {ig, deeplift, shapley}) {
      const values row = recorded(network, "input"), baseline = recorded(network, "baseline");
      const attribution shares =
          explainer(network).explain(row, {.method = method, .index = 0, .baseline = baseline});
      const double value = logits(network, row)[0], start = logits(network, baseline)[0];
      const double gap = std::abs(sum_of(shares.values) / (value - start) - 1);
      CAPTURE(network.table().name, method);
      CHECK(gap < (method == ig ? accepted_gap : 1e-4));
      CHECK(*shares.gap == Approx(gap).margin(1e-5));
      CHECK(shares.value == Approx(value));
      CHECK(*shares.baseline_value == Approx(start));
    }
}

TEST_CASE("Integrated Gradients doubles its steps until the gap is under 1%, or admits that it is not") {
  const auto across_a_step = [](float slope) {
    return explainer(logit_with_slope(slope)).explain({2}, {.probability = true, .baseline = {-1}});
  };
  CHECK(across_a_step(1).steps == 50);
  const attribution steep = across_a_step(60), sheer = across_a_step(1e5);
  CHECK((steep.steps == 100 || steep.steps == 200 || steep.steps == 400));
  CHECK(steep.values[0] == Approx(1).epsilon(accepted_gap));
  CHECK(sheer.steps == 800);
  CHECK(*sheer.gap > accepted_gap);

  const attribution unmoved = explainer(product()).explain({2, 3, 0, 0}, {.baseline = {3, 2, 0, 0}});
  CHECK(unmoved.steps == 50);
  CHECK(*unmoved.gap < accepted_gap);
}

TEST_CASE("the one input that changes the output gets all the credit, even where the gradient is zero") {
  explainer saturated(logit_with_slope(20));
  CHECK(saturated.explain({2}, {.method = saliency, .probability = true}).values[0] < 1e-9);
  for (const attribution_method method : {ig, occlusion, shapley}) {
    CHECK(saturated.explain({2}, {.method = method, .probability = true}).values[0] ==
          Approx(0.5).epsilon(1e-4));
    // c is ignored, and b and d do not differ.
    CHECK(distance(
              explainer(product()).explain({2, 3, 7, 1}, {.method = method, .baseline = {1, 3, 0, 1}}).values,
              {3, 0, 0, 0}) < 1e-5);
  }
}

TEST_CASE("two networks that compute one function get one attribution") {
  // Both are ab + c²: the second as ((a + b)² − a² − b²) / 2.
  explainer first(sum_of_squares({1, 1, 0, 0, 1, -1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0}, {0.25, -0.25, 1, 0}));
  explainer second(sum_of_squares({0, 0, 2, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0}, {0.25, 0.5, -0.5, -0.5}));
  for (const attribution_method method : {ig, occlusion, shapley}) {
    const explain_options options{.method = method, .baseline = {0.5, 1, -1, 0}};
    CHECK(distance(first.explain({2, -3, 1.5, 4}, options).values,
                   second.explain({2, -3, 1.5, 4}, options).values) < 1e-5);
  }
}

TEST_CASE("SmoothGrad averages a method, or its square, over noise of the given deviation") {
  // Gradient × input of ab is ab. With independent noise its mean is ab, and its square's (a² + σ²)(b² + σ²).
  explainer explains(product());
  const auto smoothed = [&](bool squared) {
    return explains.explain({2, 3, 0, 0},
                            {.method = gradient_x_input,
                             .smooth = smoothing{.copies = 20'000, .noise = 1.5, .squared = squared}});
  };
  CHECK(smoothed(false).values[0] == Approx(6).epsilon(0.03));
  CHECK(smoothed(true).values[0] == Approx(6.25 * 11.25).epsilon(0.05));

  for (const attribution_method method : {ig, saliency, gradient_x_input, deeplift}) {
    const auto with = [&](std::optional<double> noise, std::uint64_t seed) {
      return explains.explain({2, 3, 0, 0},
                              {.method = method, .smooth = smoothing{.noise = noise}, .seed = seed});
    };
    CHECK(distance(with(0, 1).values, explains.explain({2, 3, 0, 0}, {.method = method}).values) < 1e-6);
    CHECK(with({}, 1).values == with({}, 1).values);
    CHECK(with({}, 1).values != with({}, 2).values);
    CHECK(with({}, 1).gap.value_or(0) < 1e-4);
  }
}

TEST_CASE("a deletion curve takes away the largest shares first") {
  // a² + 2b² + 3c² − d²
  explainer explains(sum_of_squares({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, {1, 2, 3, -1}));
  const values row{1, 1, 1, 1};
  const deletion_curve curve = explains.deletion(row, explains.explain(row));
  CHECK(curve.fractions == values{0, 0.25, 0.5, 0.75, 1});
  CHECK(distance(curve.values, {5, 2, 0, -1, 0}) < 1e-6);
  CHECK(curve.area == Approx(0.875));
  CHECK(curve.area_at_random == Approx(2.5).epsilon(0.1));

  const any_network network = twin<cnn>();
  const values image = recorded(network, "input");
  explainer of_images(network);
  for (const attribution_method method : {ig, cam}) {
    const attribution shares = of_images.explain(image, {.method = method});
    const deletion_curve deleted = of_images.deletion(image, shares);
    CHECK(deleted.values.front() == Approx(shares.value));
    CHECK(deleted.values.back() == Approx(logits(network, values(image.size()))[shares.explained.index]));
    CHECK(deleted.area < deleted.area_at_random);
  }
}

TEST_CASE("permutation importance is what shuffling costs") {
  // ab, where a and b are ±1: a shuffle flips half the signs, so it changes the output by 2 in half the rows.
  constexpr std::size_t rows = 4000;
  values inputs, targets;
  for (std::size_t row = 0; row < rows; ++row) {
    const double a = row % 2 == 0 ? 1 : -1, b = row % 4 < 2 ? 1 : -1;
    inputs.insert(inputs.end(), {a, b, static_cast<double>(row % 7), 0});
    targets.push_back(a * b + 0.5);
  }
  explainer explains(product());
  const attribution change = explains.permutation_importance(make_dataset(rows, inputs));
  CHECK(distance(change.values, {1, 1, 0, 0}) < 0.03);
  CHECK((change.standard_errors[0] > 0 && change.standard_errors[0] < 0.03));

  const attribution error = explains.permutation_importance(make_dataset(rows, inputs, targets));
  CHECK(error.value == Approx(0.5));
  CHECK(distance(error.values, {1, 1, 0, 0}) < 0.03);  // √(0.5² + 2² / 2) − 0.5

  const any_network classifier = twin<tabular>();
  const values row = recorded(classifier, "input");
  values twice = row;
  twice.insert(twice.end(), row.begin(), row.end());
  const values odds = predict(classifier, row);
  CHECK(explainer(classifier).permutation_importance(make_dataset(2, twice, values{0, 2})).value ==
        Approx(-std::log(odds[0] * odds[2]) / 2));
  CHECK(explainer(logit_with_slope(1))
            .permutation_importance(make_dataset(2, values{-2, 2}, values{0, 1}))
            .value == Approx(std::log1p(std::exp(-2))));
}

}  // namespace
}  // namespace ingot::test
