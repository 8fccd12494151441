// The kernel that computes only what a change reaches.
#include <catch2/catch_test_macros.hpp>

#include "codegen/drawn.hpp"
#include "codegen/kernel_runner.hpp"
#include "codegen/trial.hpp"
#include "support/seeded.hpp"

namespace {

using namespace ingot;
using namespace ingot::test;

/// Gives a small box of each row new values.
std::vector<ingot_box> disturb(std::vector<double>& rows, const ingot_shape& shape, std::mt19937& random) {
  const std::size_t sizes[] = {shape.extents[1], shape.rank > 2 ? shape.extents[2] : 1};
  std::vector<ingot_box> boxes(rows.size() / shape.size);
  for (ingot_box& box : boxes) {
    for (const int axis : {0, 1}) {
      box.first[axis] = random() % sizes[axis];
      box.last[axis] = std::min(box.first[axis] + random() % 4, sizes[axis]);
    }
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const ingot_box& box = boxes[i / shape.size];
    const auto holds = [&](int axis, std::size_t place) {
      return box.first[axis] <= place && place < box.last[axis];
    };
    if (holds(0, i / sizes[1] % sizes[0]) && holds(1, i % sizes[1]))
      rows[i] = uniform_values(random, 1, -3, 3)[0];
  }
  return boxes;
}

}  // namespace

TEST_CASE("revising after changes gives what predicting afresh gives") {
  for (const drawn_network& network : drawn_networks()) {
    for (const ingot_table* table :
         network.convolutional ? network.tables : std::vector<const ingot_table*>{}) {
      REQUIRE(table->revise.run != nullptr);
      auto random = seeded(5);
      ir::bindings bound = draw_trial(network.model, static_cast<ir::extent>(table->revised_rows), 0);
      std::vector<std::vector<double>> inputs = {bound.inputs["input"]};
      std::vector<std::vector<ingot_box>> changed;
      for (int turn = 0; turn < 3; ++turn) {
        changed.push_back(disturb(bound.inputs["input"], table->input, random));
        inputs.push_back(bound.inputs["input"]);
      }
      const std::vector<double> expected = interpret(network.model.tap("logits"), bound);
      for (const std::size_t workers : {1, 3}) {
        CAPTURE(network.model.name, table->instruction_set, workers);
        const auto actual = kernel_runner(*table, bound, workers)
                                .revise(inputs, changed, expected.size() / table->revised_rows);
        CHECK(relative_error(actual, expected) <= 1e-4);
      }
    }
  }
}
