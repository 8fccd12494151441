#include <catch2/catch_approx.hpp>
#include <cmath>
#include <ingot/runtime.hpp>
#include <random>

#include "models.kernels.hpp"
#include "support/outside_data.hpp"
#include "support/refusal.hpp"
#include "support/seeded.hpp"

namespace ingot::test {

using Catch::Approx;
using values = std::vector<double>;

TEST_CASE("decoding an encoding is predicting, in the user's units") {
  network<regressor> net;
  net.set_scaling({.inputs = {.offsets = {1700000000, 0, 0}, .spreads = {1, 2, 3}},
                   .targets = {.offsets = {10, 20}, .spreads = {2, 3}}});
  const samples rows = make_samples(values{1700000000.25, 1, 2, 1700000000.5, 1, 2}, {3});
  const samples codes = encode(net, rows, "hidden");
  CHECK(codes.shape == std::vector<std::size_t>{17});
  const samples decoded = decode(net, codes, "hidden"), predicted = predict(net, rows);
  for (std::size_t row = 0; row < 2; ++row)
    for (std::size_t output = 0; output < 2; ++output) {
      CHECK(predicted.at(row, output) == Approx(net(rows.row(row))[output]).epsilon(1e-6));
      CHECK(decoded.at(row, output) == Approx(predicted.at(row, output)).epsilon(1e-6));
    }
  CHECK(predict(net, samples{}).empty());
  check_refused([&] { encode(net, rows); }, {"no tap 'code'", "hidden"});
  check_refused([&] { predict(net, make_samples(values(6), {2})); }, {"2 values", "takes 3"});
}

TEST_CASE("a walk moves along one axis") {
  CHECK(walk(values{1, 2}, 1, values{-0.25, 0.25}).values == std::vector<float>{1, 1.75, 1, 2.25});
  check_refused([] { walk(values{1, 2}, 2, values{0}); }, {"no axis 2"});
}

TEST_CASE("neighbours are those that a comparison of all pairs finds") {
  auto engine = seeded(1);
  values coordinates(600);
  for (double& coordinate : coordinates) coordinate = std::uniform_int_distribution(0, 8)(engine);
  coordinates[0] = coordinates[4] = NAN;
  const samples points = make_samples(coordinates, {3});
  values expected(points.rows());
  for (std::size_t i = 0; i < points.rows(); ++i)
    for (std::size_t j = 0; j < points.rows(); ++j) {
      double squares = 0;
      for (std::size_t axis = 0; axis < 3; ++axis)
        squares += std::pow(points.at(i, axis) - points.at(j, axis), 2);
      if (i != j && squares <= 4) ++expected[i];
    }
  CHECK(count_neighbours(points, 2) == expected);
  check_refused([&] { count_neighbours(points, -1); }, {"radius"});
}

TEST_CASE("PCA's losses are the variances that it leaves out") {
  // Plus and minus 4, 2 and 2 times three orthogonal directions of length 2, about the point (5, 5, 5, 5).
  values rows;
  for (const values& direction : {values{4, 4, 4, 4}, values{2, -2, 2, -2}, values{2, 2, -2, -2}})
    for (const double sign : {-1, 1})
      for (const double value : direction) rows.push_back(5 + sign * value);
  const values losses = pca_losses(make_samples(rows, {4}), 4), expected{8, 8.0 / 3, 4.0 / 3, 0, 0};
  REQUIRE(losses.size() == expected.size());
  for (std::size_t k = 0; k < losses.size(); ++k) CHECK(losses[k] == Approx(expected[k]).margin(1e-12));

  // Scaled on their own, these rows are equal.
  CHECK(pca_losses(make_samples(values{1, 2, 10, 30}, {2}), 1, scale_method::minmax) == values{0, 0});
  check_refused([&] { pca_losses(make_samples(rows, {4}), 5); }, {"5 components"});
  check_refused([] { pca_losses(make_samples(values{1, NAN}, {1}), 1); }, {"finite"});
}

TEST_CASE("PCA's losses on five years of share prices") {
  auto prices = read_series(outside_data("tabular/sp500_5yr.csv"), {"Name", "date", "close"});
  std::erase_if(prices, [](const time_series& company) { return company.values.size() != 1259; });
  const samples windows = sliding_windows(prices, 365, 149);
  REQUIRE(windows.rows() == 3290);
  const values standard = pca_losses(windows, 30, scale_method::standard);
  const values minmax = pca_losses(windows, 30, scale_method::minmax);
  CHECK(standard[1] == Approx(0.4862).margin(5e-5));
  CHECK(standard[30] == Approx(0.0255).margin(5e-5));
  CHECK(minmax[2] == Approx(0.0213).margin(5e-5));
  CHECK(minmax[10] == Approx(0.0049).margin(5e-5));
}

}  // namespace ingot::test
