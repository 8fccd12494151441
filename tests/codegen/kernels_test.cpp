// Compiled kernels against the interpreter.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "codegen/drawn.hpp"
#include "codegen/kernel_runner.hpp"
#include "codegen/trial.hpp"
#include "passes/entries.hpp"

namespace {

using namespace ingot;
using namespace ingot::test;
using passes::kernel_group;

const ingot_kernel& kernel_named(const ingot_table& table, const std::string& name) {
  for (const ingot_tap& tap : std::span(table.taps, table.tap_count)) {
    if (name == std::string("until/") + tap.name) return tap.until;
    if (name == std::string("from/") + tap.name) return tap.from;
  }
  static const std::map<std::string, ingot_kernel ingot_table::*> members = {
      {"train", &ingot_table::train},
      {"evaluate", &ingot_table::evaluate},
      {"predict", &ingot_table::predict},
      {"input_gradient", &ingot_table::input_gradient},
      {"logit_gradient", &ingot_table::logit_gradient},
      {"jacobian", &ingot_table::jacobian},
      {"path_gradient", &ingot_table::path_gradient},
      {"deeplift", &ingot_table::deeplift},
      {"class_map", &ingot_table::class_map}};
  return table.*members.at(name);
}

ingot_preparation preparation_of(const ingot_table& table, kernel_group group) {
  if (group == kernel_group::train) return {};
  return group == kernel_group::predict ? table.for_prediction : table.for_gradients;
}

/// Joins the parts of each flat vector, some of which are truly zero and so have no scale of their own.
ir::named_arrays by_member(const ir::named_arrays& arrays) {
  ir::named_arrays joined;
  for (const auto& [name, values] : arrays) {
    std::vector<double>& all = joined[name.substr(0, name.find('/'))];
    all.insert(all.end(), values.begin(), values.end());
  }
  return joined;
}

/// `bound` with random values for the inputs whose shapes are the entry's own.
ir::bindings fitted_to(const ir::function& results, ir::bindings bound) {
  std::mt19937 random(1);
  for (const ir::value tensor : topological_order(results)) {
    const ir::extent size = ir::volume(tensor->shape, bound.rows);
    if (tensor->kind == ir::op::input && std::ssize(bound.inputs[tensor->name]) != size)
      bound.inputs[tensor->name] = uniform_values(random, size, -1, 1);
  }
  return bound;
}

void check_entry(const drawn_network& network, const passes::entry& entry, const ir::bindings& trial) {
  const ir::function results = with_gradients(entry.forward, entry.gradient, network.model);
  const ir::bindings bound = fitted_to(results, trial);
  const ir::named_arrays expected = by_member(interpret(results, bound));
  for (const ingot_table* table : network.tables) {
    for (const std::size_t workers : {1, 3}) {
      CAPTURE(network.model.name, entry.name, bound.rows, table->instruction_set, workers);
      const kernel_runner runner(*table, bound, workers);
      const ir::named_arrays actual = by_member(
          runner.run(kernel_named(*table, entry.name), preparation_of(*table, entry.group), results));
      for (const auto& [member, values] : expected) {
        CAPTURE(member);
        CHECK(relative_error(actual.at(member), values) <= (network.convolutional ? 1e-4 : 1e-5));
      }
    }
  }
}

bool has_statistics(const ir::model& model) { return model.loss && !model.loss->statistics.empty(); }

void check_networks(bool convolutional, std::initializer_list<ir::extent> batches) {
  for (const drawn_network& network : drawn_networks()) {
    if (network.convolutional != convolutional) continue;

    for (const ir::extent rows : batches) {
      const ir::bindings trial = draw_trial(network.model, rows, convolutional ? 5e-6 : 1e-6);
      for (const passes::entry& entry :
           passes::entries_of(network.model, {kernel_group::train, kernel_group::explain})) {
        if (entry.revises) continue;
        // One row has no variance, and batch norm then magnifies nothing but rounding.
        if (entry.name == "train" && rows == 1 && has_statistics(network.model)) continue;
        check_entry(network, entry, trial);
      }
    }
  }
}

}  // namespace

TEST_CASE("random dense networks agree with the interpreter") { check_networks(false, {0, 1, 7, 301}); }

TEST_CASE("random convolutional networks agree with the interpreter") { check_networks(true, {0, 1, 7}); }
