#include <array>
#include <map>

#include "runtime/rows.hpp"

using namespace ingot;
using namespace ingot::test;

namespace {

/// The targets of each batch that the training kernel is given, for a model with one target.
std::vector<std::vector<float>> batches_of(const any_network& model, const dataset& data,
                                           fit_options options) {
  static std::vector<std::vector<float>> seen;
  static void (*train)(const ingot_call*) = nullptr;
  seen.clear();
  train = model.table().train.run;
  ingot_table watched = model.table();
  watched.train.run = [](const ingot_call* call) {
    seen.emplace_back(call->target, call->target + call->rows);
    train(call);
  };
  any_network network(watched);
  options.scale = scale_method::none;
  fit(network, data, options);
  return seen;
}

dataset counting(std::size_t rows) {
  std::vector<float> numbers(rows);
  for (std::size_t row = 0; row < rows; ++row) numbers[row] = static_cast<float>(row);
  return make_dataset(rows, numbers, numbers);
}

}  // namespace

TEST_CASE("the defaults learn a function well, in the user's units") {
  network<regressor> net;
  const fit_report report = fit(net, curves(500));
  CHECK(report.training_rows == 391);
  CHECK(report.calibration_rows == 59);
  CHECK(report.validation_rows == 50);
  const dataset unseen = curves(200, 1);
  const std::vector<float> results = predictions(net, unseen.inputs.values);
  std::array<double, 2> squares{};
  for (std::size_t i = 0; i < results.size(); ++i)
    squares[i % 2] += std::pow(results[i] - unseen.targets.values[i], 2) / 200;
  // The targets' deviations are 67 and 0.0065.
  CHECK(std::sqrt(squares[0]) < 2);
  CHECK(std::sqrt(squares[1]) < 0.0002);
}

TEST_CASE("validation stops a run early and keeps its best weights") {
  const dataset training = make_dataset(40, noise(120, 1), noise(80, 2)), other = curves(30);
  const dataset validation = make_dataset(30, other.inputs.values, noise(60, 3));
  network<regressor> net, stopped_at_best;
  fit_options options{.steps = 100'000, .validation_data = &validation, .check_every = 2, .patience = 5};
  const fit_report report = fit(net, training, options);
  CHECK(report.stopped == stop_reason::no_improvement);
  CHECK(report.steps == report.kept.step + 10);
  for (const progress& check : report.history) CHECK(check.validation_loss >= report.kept.validation_loss);

  fit(stopped_at_best, training, {.steps = report.kept.step, .validation = 0});
  CHECK(difference(net, stopped_at_best) == 0);
}

TEST_CASE("each epoch takes every row once, in a new order") {
  const auto batches = batches_of(network<slope>(), counting(70), {.epochs = 2, .validation = 0});
  REQUIRE(batches.size() == 6);
  CHECK(batches[2].size() == 6);
  CHECK(batches[0] != batches[3]);
  for (const auto epoch : {std::span(batches).first(3), std::span(batches).last(3)}) {
    std::vector<float> rows;
    for (const auto& batch : epoch) rows.insert(rows.end(), batch.begin(), batch.end());
    CHECK_FALSE(std::ranges::is_sorted(rows));
    std::ranges::sort(rows);
    CHECK(rows == counting(70).targets.values);
  }
}

TEST_CASE("every order of the rows is as likely as any other") {
  const auto batches =
      batches_of(network<slope>(), counting(3), {.epochs = 6000, .batch = 2, .validation = 0});
  std::map<std::vector<float>, int> counts;
  for (std::size_t step = 0; step < batches.size(); step += 2) ++counts[batches[step]];
  CHECK(counts.size() == 6);
  for (const auto& [order, count] : counts) CHECK(std::abs(count - 1000) < 120);  // four deviations
}

TEST_CASE("rows of any width reach the kernel whole, with their targets") {
  for (const std::size_t width : std::array<std::size_t, 9>{1, 2, 3, 4, 5, 8, 9, 16, 17}) {
    // The kernel is replaced, so the table can claim any width.
    static std::size_t columns = 0, wrong = 0;
    columns = width;
    ingot_table table = network<slope>().table();
    table.input = {1, &columns, columns};
    table.train.run = [](const ingot_call* call) {
      for (std::size_t i = 0; i < call->rows * columns; ++i)
        if (call->input[i] !=
            call->target[i / columns] * static_cast<float>(columns) + static_cast<float>(i % columns))
          ++wrong;
      *call->loss = 0;
    };
    any_network net(table);
    fit(net, make_dataset(70, counting(70 * width).inputs.values, counting(70).targets.values),
        {.epochs = 1, .scale = scale_method::none, .validation = 0});
    CHECK(wrong == 0);
  }
}

TEST_CASE("validation on the last rows trains on the first") {
  CHECK(batches_of(network<slope>(), counting(10),
                   {.steps = 1, .batch = all_rows, .validation = 0.3, .validate_on_last_rows = true}) ==
        std::vector<std::vector<float>>{counting(7).targets.values});
}

TEST_CASE("under batch norm a last batch of one row joins the one before") {
  const fit_options options{.epochs = 1, .validation = 0};
  const auto batches = batches_of(network<classifier>(), largest_of(3, 5, 65), options);
  REQUIRE(batches.size() == 2);
  CHECK(batches[1].size() == 33);
  CHECK(batches_of(network<slope>(), counting(65), options).size() == 3);

  network<classifier> net;
  check_refused([&] { fit(net, largest_of(3, 5, 65), {.batch = 1}); }, {"batch norm", "one row"});
}

TEST_CASE("a seed gives the same bits, dropout included") {
  const auto trained = [](std::uint64_t seed) {
    network<detector> net;
    fit(net, largest_of(2, 3, 100), {.steps = 20, .batch = all_rows, .validation = 0, .seed = seed});
    return net;
  };
  CHECK(difference(trained(1), trained(1)) == 0);
  CHECK(difference(trained(1), trained(2)) > 1e-3);
}

TEST_CASE("threads are used where they pay, and change training by rounding at most") {
  const dataset data = make_dataset(100, noise(32 * 100));
  const auto trained = [&](std::size_t threads) {
    network<wide> net;
    const fit_options options{
        .steps = 2, .batch = all_rows, .optimizer = sgd, .rate = 1e-4, .threads = threads};
    CHECK(fit(net, data, options).threads == threads);
    return net;
  };
  const network<wide> on_three = trained(3);
  CHECK(difference(on_three, trained(1)) < 1e-5);
  CHECK(difference(on_three, trained(3)) == 0);
  network<regressor> small;
  CHECK(fit(small, curves(200), {.steps = 1, .threads = 3}).threads == 1);
}

TEST_CASE("a callback sees each check, and can end the run") {
  network<regressor> net;
  std::vector<std::size_t> steps;
  const fit_report report = fit(net, curves(100), {.check_every = 7, .callback = [&](const progress& point) {
                                                     steps.push_back(point.step);
                                                     return point.step < 20;
                                                   }});
  CHECK(steps == std::vector<std::size_t>{7, 14, 21});
  CHECK(report.stopped == stop_reason::callback);
}

TEST_CASE("a loss that turns non-finite stops training and leaves the network as it was") {
  network<regressor> net;
  check_refused([&] { fit(net, curves(100), {.optimizer = sgd, .rate = 1e6}); },
                {"not finite", "lower rate"});
  {
    const dataset data = curves(32);
    trainer steps(net, {.optimizer = sgd, .rate = 1e6});
    check_refused(
        [&] {
          for (int step = 0; step < 100; ++step) steps.step({data.inputs.values, data.targets.values});
        },
        {"not finite"});
    check_refused([&] { steps.hand_back(); }, {"not finite"});
  }
  CHECK(difference(net, network<regressor>()) == 0);
  CHECK(net.metadata().scaling == scaling{});
}

TEST_CASE("data and options that cannot work are refused by name") {
  network<regressor> net;
  dataset data = curves(10);
  check_refused([&] { fit(net, data, {.epochs = 1, .steps = 1}); }, {"not both"});
  check_refused([&] { fit(net, data, {.batch = 0}); }, {"batch", "at least 1"});
  check_refused([&] { fit(net, data, {.rate = -1}); }, {"rate is -1"});
  check_refused([&] { fit(net, data, {.optimizer = {.momentum = 0.9}}); }, {"sgd"});
  check_refused([&] { fit(net, data, {.validation = 1}); }, {"fraction"});
  check_refused([&] { fit(net, data, {.validation = 0.99}); }, {"leaves none"});
  check_refused([&] { fit(net, dataset{}); }, {"no rows"});
  check_refused([&] { fit(net, make_dataset(5, noise(15))); }, {"no targets"});
  check_refused([&] { fit(net, make_dataset(5, noise(20), noise(10))); }, {"[4]", "[3]"});
  check_refused([&] { fit(net, make_dataset(5, noise(15), noise(5))); }, {"2 values", "has 1"});
  data.inputs.values[4] = NAN;
  check_refused([&] { fit(net, data); }, {"row 2", "column 2"});

  network<classifier> three_classes;
  check_refused([&] { fit(three_classes, largest_of(5, 5, 50)); }, {"class"});
  check_refused([&] { trainer(three_classes).step({noise(10), std::vector{0.f, 3.f}}); }, {"0 to 2"});
}

TEST_CASE("a trainer's flat views serve an optimiser of the user's own") {
  const dataset data = make_dataset(8, noise(24), noise(16, 1));
  const minibatch rows{data.inputs.values, data.targets.values};
  network<regressor> by_hand, built_in;
  trainer(built_in, {.optimizer = sgd, .rate = 0.5}).step(rows);

  trainer steps(by_hand);
  steps.compute_gradients(rows);
  for (std::size_t i = 0; i < steps.parameters().size(); ++i)
    steps.parameters()[i] -= 0.5f * steps.gradients()[i];
  CHECK(difference(by_hand, network<regressor>()) == 0);
  steps.hand_back();
  CHECK(difference(by_hand, built_in) < 1e-6);
  CHECK(relative_error(predictions(by_hand, rows.inputs), predictions(built_in, rows.inputs)) < 1e-6);
}
