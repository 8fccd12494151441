#include "tool/result_writer.hpp"

#include <algorithm>
#include <cmath>
#include <ingot/data/array.hpp>
#include <ingot/data/csv_writer.hpp>
#include <numeric>

#include "data/text.hpp"
#include "network/layout.hpp"
#include "network/scaler.hpp"
#include "tool/outputs.hpp"
#include "uncertainty/targets.hpp"

namespace ingot::tool {
namespace {

using name_list = std::vector<std::string>;

/// Whether values in this unit lie so far from zero, for their spread, that a float would blur them.
bool is_far_from_zero(unit own) { return std::abs(own.offset) > 1e4 * own.spread; }

/// For each output.
std::vector<bool> needs_double(const any_network& network) {
  const scaling_view& units = network.scaling();
  std::vector<bool> needs(network.table().output.size);
  for (std::size_t output = 0; output < needs.size(); ++output)
    needs[output] =
        units.outputs_by_row || is_far_from_zero(internal::unit_at(units.outputs, output, needs.size()));
  return needs;
}

bool targets_need_double(const any_network& network) {
  const auto& [offsets, spreads] = network.metadata().scaling.targets;
  for (std::size_t target = 0; target < offsets.size(); ++target)
    if (is_far_from_zero({offsets[target], spreads[target]})) return true;
  return network.scaling().outputs_by_row;
}

class array_results final : public result_writer {
 public:
  array_results(const std::filesystem::path& path, std::span<const std::size_t> shape)
      : file_(path, {shape.begin(), shape.end()}) {}

  void write(std::span<const double> values, const std::string&, std::span<const cell> added) override {
    narrowed_.assign(values.begin(), values.end());
    for (const cell& each : added) narrowed_.push_back(static_cast<float>(std::get<double>(each)));
    file_.write(narrowed_);
  }
  void commit() override { file_.commit(); }

 private:
  npy_writer file_;
  std::vector<float> narrowed_;
};

/// A table whose first column, for images, is the file's name.
class table_results : public result_writer {
 public:
  table_results(const result_options& options, const name_list& header, bool adds_doubles = false)
      : csv(or_standard_output(options.out), whole_header(header, options)),
        names_files_(options.are_images),
        adds_doubles_(adds_doubles),
        columns_(header.size()) {}

  void write(std::span<const double> values, const std::string& file, std::span<const cell> added) final {
    if (names_files_) csv.text(file);
    if (std::ranges::all_of(values, [](double value) { return std::isnan(value); }))
      for (std::size_t column = 0; column < columns_; ++column) csv.empty();
    else
      write_cells(values);
    for (const cell& each : added) {
      if (const auto* text = std::get_if<std::string>(&each))
        csv.text(*text);
      else
        write_number(std::get<double>(each), adds_doubles_);
    }
    csv.end_row();
  }
  void commit() final { csv.commit(); }

 protected:
  virtual void write_cells(std::span<const double> values) = 0;

  void write_number(double value, bool as_double) {
    if (as_double)
      csv.number(value);
    else
      csv.number(static_cast<float>(value));
  }

  csv_writer csv;

 private:
  static name_list whole_header(name_list header, const result_options& options) {
    if (options.are_images) header.insert(header.begin(), "file");
    if (options.added) header.insert(header.end(), options.added->begin(), options.added->end());
    return header;
  }

  bool names_files_, adds_doubles_;
  std::size_t columns_;
};

class value_results final : public table_results {
 public:
  value_results(const result_options& options, const name_list& names, std::vector<bool> as_double)
      : table_results(options, names, as_double.front()), as_double_(std::move(as_double)) {}

 private:
  void write_cells(std::span<const double> values) override {
    for (std::size_t column = 0; column < values.size(); ++column)
      write_number(values[column], as_double_[column]);
  }

  std::vector<bool> as_double_;
};

/// The label, then each probability that the network gives: a lone sigmoid's is of the second class.
class label_results final : public table_results {
 public:
  label_results(const result_options& options, const any_network& network, name_list classes)
      : table_results(options, header(network, classes)), classes_(std::move(classes)) {}

 private:
  static name_list header(const any_network& network, const name_list& classes) {
    const auto& targets = network.metadata().columns.targets;
    name_list names{targets.empty() ? "class" : targets.front().name};
    for (const std::string& label : std::span(classes).last(network.table().head.targets))
      names.push_back("p_" + label);
    return names;
  }

  void write_cells(std::span<const double> values) override {
    csv.text(classes_[predicted_class(values)]);
    for (const double probability : values) csv.number(static_cast<float>(probability));
  }

  name_list classes_;
};

class top_class_results final : public table_results {
 public:
  top_class_results(const result_options& options, name_list classes)
      : table_results(options, header(classes.size())),
        classes_(std::move(classes)),
        order_(classes_.size()) {}

 private:
  static constexpr std::size_t most_shown = 5;

  static name_list header(std::size_t classes) {
    name_list names;
    for (std::size_t place = 1; place <= std::min(classes, most_shown); ++place)
      names.insert(names.end(), {fmt::format("class_{}", place), fmt::format("p_{}", place)});
    return names;
  }

  void write_cells(std::span<const double> values) override {
    const auto probability = [&](std::size_t index) {
      return values.size() == classes_.size() ? values[index] : index == 1 ? values[0] : 1 - values[0];
    };
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, std::greater(), probability);
    for (const std::size_t index : std::span(order_).first(std::min(order_.size(), most_shown))) {
      csv.text(classes_[index]);
      csv.number(static_cast<float>(probability(index)));
    }
  }

  name_list classes_;
  std::vector<std::size_t> order_;
};

}  // namespace

bool result_options::is_array() const { return io::extension_of(out) == ".npy"; }

std::unique_ptr<result_writer> open_results(const any_network& network, const result_options& options,
                                            const context& given) {
  const bool at_tap = !options.tap.empty();
  const ingot_shape& shape = at_tap ? network.tap(options.tap).shape : network.table().output;
  const std::size_t targets = network.table().head.targets;
  const std::vector<bool> as_double = at_tap ? std::vector<bool>(shape.size)
                                      : options.added
                                          ? std::vector<bool>(targets, targets_need_double(network))
                                          : needs_double(network);

  if (options.is_array()) {
    if (!network.scaling().outputs_by_row && std::ranges::count(as_double, true) != 0)
      given.note("the outputs lie far from zero for their spread: CSV keeps digits that float32 does not");
    if (options.added && !options.added->empty())
      return std::make_unique<array_results>(options.out, std::vector{targets + options.added->size()});
    return std::make_unique<array_results>(options.out, internal::extents_of(shape));
  }
  if (const std::string extension = io::extension_of(options.out); !extension.empty() && extension != ".csv")
    io::refuse("--out must end in .csv or .npy, not {}", extension);

  if (at_tap) return std::make_unique<value_results>(options, numbered(options.tap, shape.size), as_double);
  name_list classes = class_names(network, internal::predicted_classes(network.table()));
  if (classes.empty())
    return std::make_unique<value_results>(
        options, options.added ? target_names(network) : output_names(network), as_double);
  if (options.are_images) return std::make_unique<top_class_results>(options, std::move(classes));
  return std::make_unique<label_results>(options, network, std::move(classes));
}

}  // namespace ingot::tool
