// Each pass of the pipeline keeps the meaning of the IR.
#include <catch2/catch_test_macros.hpp>

#include "codegen/drawn.hpp"
#include "codegen/trial.hpp"
#include "codegen/values.hpp"
#include "passes/pipeline.hpp"

using namespace ingot;
using passes::kernel_group;

TEST_CASE("every pass keeps the interpreter's results") {
  const std::set groups = {kernel_group::train, kernel_group::predict, kernel_group::gradient};
  std::set<std::string> changed_something;
  for (const test::drawn_network& network : test::drawn_networks()) {
    const ir::bindings bound = test::draw_trial(network.model, 2, 1e-6);
    std::map<std::string, ir::named_arrays> expected;
    for (const passes::entry& entry : passes::entries_of(network.model, groups)) {
      if (entry.name == "train" || entry.name == "predict" || entry.name == "input_gradient")
        expected[entry.name] = interpret(with_gradients(entry.forward, entry.gradient, network.model), bound);
    }

    ir::function previous;
    const auto check = [&](const std::string& title, const ir::function& results) {
      const auto [entry, pass] =
          std::pair(title.substr(0, title.find(':')), title.substr(title.find(':') + 2));
      if (std::exchange(previous, results) == results || !expected.contains(entry)) return;
      changed_something.insert(pass);
      // One vector, since a gradient that is truly zero has no scale of its own.
      std::vector<double> before;
      std::vector<double> after;
      for (const auto& [name, values] : interpret(results, bound)) {
        const std::vector<double>& original = expected.at(entry).at(name);
        before.insert(before.end(), original.begin(), original.end());
        after.insert(after.end(), values.begin(), values.end());
      }
      CAPTURE(network.model.name, title);
      CHECK(test::relative_error(after, before) <= 1e-10);
    };
    passes::compile(network.model,
                    {.machine = *ir::target_named("sse2"), .groups = groups, .after_pass = check});
  }
  CHECK(changed_something == std::set<std::string>{"forward", "pool first", "winograd", "differentiate",
                                                   "gather", "simplify", "pad"});
}

TEST_CASE("the networks under test skip zeros, along steps and along rows") {
  std::set<bool> scans_rows;
  for (const test::drawn_network& network : test::drawn_networks()) {
    if (!network.model.loss) continue;
    const passes::compiled_model compiled = passes::compile(
        network.model, {.machine = *ir::target_named("sse2"), .groups = {kernel_group::train}});
    for (const schedule::group& steps : compiled.kernels.at("train")->any_rows.stages[0].per_tile) {
      const schedule::tiling& tiles = steps.steps[0].tiles;
      if (tiles.sparse) scans_rows.insert(tiles.sparse->scanned_loop != tiles.reduced.back());
    }
  }
  CHECK(scans_rows == std::set{false, true});
}
