#include <ingot/network.hpp>
#include <ingot/plot/network.hpp>

#include "models.kernels.hpp"
#include "support/refusal.hpp"

namespace ingot::test {

TEST_CASE("a decision boundary covers the rows, however far from zero they lie") {
  network<planar> net;
  net.set("0.weight", {1, 0, 0, 1});
  net.set("0.bias", {0, 0});
  net.set("1.weight", {1, 0});
  net.set("1.bias", {0});
  net.set_scaling({.inputs = {.offsets = {1700000000.5, 0}, .spreads = {1, 1}}});
  const dataset data =
      make_dataset(2, std::vector{1700000000.25, 0.0, 1700000000.75, 1.0}, std::vector{0.0, 1.0});

  const plot::panel picture = plot::decision_boundary(net, data, {"early", "late"});
  REQUIRE(picture.marks.size() == 3);
  const auto& surface = std::get<plot::field>(picture.marks[0]);
  CHECK(surface.values[surface.columns / 2 - 1] < 0.5);
  CHECK(surface.values[surface.columns / 2] > 0.5);
  CHECK(std::get<plot::points>(picture.marks[2]).x == plot::series{1700000000.75});

  const plot::panel hidden = plot::hidden_space(net, data, "hidden", {"early", "late"});
  CHECK(std::get<plot::points>(hidden.marks[0]).x == plot::series{-0.25});

  check_refused([&] { plot::decision_boundary(network<regressor>(), data, {"a", "b"}); }, {"two inputs"});
  check_refused([&] { plot::hidden_space(net, data, "logits", {"a", "b"}); }, {"1 value", "2 or 3"});
  check_refused([&] { plot::hidden_space(net, {.inputs = data.inputs}, "hidden", {"a"}); }, {"one target"});
}

}  // namespace ingot::test
