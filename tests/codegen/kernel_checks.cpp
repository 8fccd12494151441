#include "codegen/kernel_checks.hpp"

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "codegen/kernel_runner.hpp"
#include "codegen/values.hpp"
#include "support/seeded.hpp"

namespace ingot::test {
namespace {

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

ingot_preparation preparation_for(const ingot_table& table, const std::string& kernel) {
  if (kernel == "train" || kernel == "evaluate") return {};
  const bool is_gradient = kernel.ends_with("_gradient") || kernel == "jacobian" || kernel == "deeplift";
  return is_gradient ? table.for_gradients : table.for_prediction;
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

std::string fault_unless_within(double tolerance, double error, const ingot_table& table,
                                const std::string& what, std::size_t rows, std::size_t workers) {
  if (error <= tolerance) return "";
  std::ostringstream line;
  line << table.name << " on " << table.instruction_set << ", " << rows << " rows, " << workers
       << " workers: " << what << " is off by " << error << '\n';
  return line.str();
}

}  // namespace

std::vector<const ingot_table*> runnable_tables(const ingot_table* (*table_for)(const char*)) {
  std::vector<const ingot_table*> tables;
  for (const char* name : {"avx512", "avx2", "sse2", "neon"}) {
    if (const ingot_table* table = table_for(name)) tables.push_back(table);
  }
  if (tables.empty()) throw std::runtime_error("this CPU runs none of the kernels");
  return tables;
}

std::string faults_in(const kernel_case& tried, const ingot_table& table) {
  std::string faults;
  for (const std::size_t workers : {1, 3}) {
    const ir::named_arrays actual = by_member(
        kernel_runner(table, tried.bound, workers)
            .run(kernel_named(table, tried.kernel), preparation_for(table, tried.kernel), tried.expected));
    for (const auto& [member, values] : by_member(tried.expected)) {
      faults += fault_unless_within(tried.tolerance, relative_error(actual.at(member), values), table,
                                    tried.kernel + "'s " + member, tried.bound.rows, workers);
    }
  }
  return faults;
}

std::string revision_faults(const ir::named_arrays& parameters, const ingot_table& table) {
  auto random = seeded(5);
  const std::size_t rows = table.revised_rows;
  std::vector<std::vector<double>> inputs = {uniform_values(random, rows * table.input.size, -1, 1)};
  std::vector<std::vector<ingot_box>> changed;
  for (int turn = 0; turn < 3; ++turn) {
    inputs.push_back(inputs.back());
    changed.push_back(disturb(inputs.back(), table.input, random));
  }
  const ir::bindings bound{
      .rows = static_cast<ir::extent>(rows), .inputs = {{"input", inputs.back()}}, .parameters = parameters};
  const ingot_tap& logits = *std::ranges::find(table.taps, table.taps + table.tap_count,
                                               std::string_view("logits"), &ingot_tap::name);
  const std::vector<double> expected = kernel_runner(table, bound, 1)
                                           .run(logits.until, table.for_prediction,
                                                {{"output", std::vector<double>(rows * logits.shape.size)}})
                                           .at("output");
  std::string faults;
  for (const std::size_t workers : {1, 3}) {
    const auto actual = kernel_runner(table, bound, workers).revise(inputs, changed, logits.shape.size);
    faults += fault_unless_within(1e-4, relative_error(actual, expected), table, "revise", rows, workers);
  }
  return faults;
}

}  // namespace ingot::test
