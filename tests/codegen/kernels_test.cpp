// Compiled kernels against the interpreter.
#include <catch2/catch_test_macros.hpp>
#include <cstdlib>
#include <fstream>

#include "codegen/drawn.hpp"
#include "codegen/kernel_checks.hpp"
#include "codegen/trial.hpp"
#include "functions.kernels.hpp"
#include "passes/entries.hpp"
#include "support/seeded.hpp"

namespace {

using namespace ingot;
using namespace ingot::test;
using passes::kernel_group;

/// `bound` with random values for the inputs whose shapes are the entry's own.
ir::bindings fitted_to(const ir::function& results, ir::bindings bound) {
  auto random = seeded(1);
  for (const ir::value tensor : topological_order(results)) {
    const ir::extent size = ir::volume(tensor->shape, bound.rows);
    if (tensor->kind == ir::op::input && std::ssize(bound.inputs[tensor->name]) != size)
      bound.inputs[tensor->name] = uniform_values(random, size, -1, 1);
  }
  return bound;
}

bool has_statistics(const ir::model& model) { return model.loss && !model.loss->statistics.empty(); }

void for_each_case(bool convolutional, const std::function<void(const kernel_case&)>& visit) {
  for (std::size_t number = 0; number < drawn_networks().size(); ++number) {
    if (drawn_networks()[number].convolutional != convolutional) continue;
    const ir::model& model = drawn_networks()[number].model;
    for (const ir::extent rows : convolutional ? std::vector{0, 1, 7} : std::vector{0, 1, 7, 301}) {
      const ir::bindings trial = draw_trial(model, rows, convolutional ? 5e-6 : 1e-6);
      for (const passes::entry& entry :
           passes::entries_of(model, {kernel_group::train, kernel_group::explain})) {
        if (entry.revises) continue;
        // One row has no variance, and batch norm then magnifies nothing but rounding.
        if (entry.name == "train" && rows == 1 && has_statistics(model)) continue;
        const ir::function results = with_gradients(entry.forward, entry.gradient, model);
        const ir::bindings bound = fitted_to(results, trial);
        visit({number, entry.name, bound, interpret(results, bound), convolutional ? 1e-4 : 1e-5});
      }
    }
  }
}

void check_none(const std::string& faults) {
  INFO(faults);
  CHECK(faults.empty());
}

void check_case(const kernel_case& tried) {
  for (const ingot_table* table : drawn_networks()[tried.network].tables)
    check_none(faults_in(tried, *table));
}

}  // namespace

TEST_CASE("random dense networks agree with the interpreter") { for_each_case(false, check_case); }

TEST_CASE("random convolutional networks agree with the interpreter") { for_each_case(true, check_case); }

TEST_CASE("revising after changes gives what predicting afresh gives") {
  for (const drawn_network& network : drawn_networks()) {
    if (!network.convolutional) continue;
    for (const ingot_table* table : network.tables) {
      REQUIRE(table->revise.run != nullptr);
      check_none(revision_faults(draw_trial(network.model, 1, 0).parameters, *table));
    }
  }
}

TEST_CASE("elementary functions are within 4 ulp") {
  for (const ingot_table* table : runnable_tables(&kernels_of<functions>::table))
    check_none(elementary_faults(*table));
}

// Hidden: tests/deploy asks for it, and replays the file on other CPUs.
TEST_CASE("the cases are written to $INGOT_CASES", "[.record]") {
  const char* path = std::getenv("INGOT_CASES");
  REQUIRE(path != nullptr);
  std::ofstream file(path, std::ios::binary);
  for (const bool convolutional : {false, true})
    for_each_case(convolutional, [&](const kernel_case& recorded) { write(file, recorded); });
  CHECK(file.flush().good());
}
