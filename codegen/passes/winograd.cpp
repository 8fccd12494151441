#include "passes/winograd.hpp"

#include <algorithm>

#include "ir/patterns.hpp"
#include "passes/cook_toom.hpp"

namespace ingot::passes {
namespace {

using namespace ir;

/// A dimension of the data that is read at position + tap, or at position - tap if `reversed`.
struct window {
  int position, tap;
  bool reversed;
};

/// The roles of a contraction's operands and loops.
struct convolution {
  value tensor;
  access data, weights;
  int row = 0, channel_in = 0, channel_out = 0;
  std::vector<window> windows{};

  [[nodiscard]] extent size(int loop) const { return tensor->loops[loop]; }
};

std::optional<convolution> as_convolution(value tensor) {
  if (!is_contraction(tensor) || !has_batch(tensor) || !is_assigned(tensor)) return {};
  convolution c{.tensor = tensor,
                .data = tensor->operands[0],
                .weights = tensor->operands[1],
                .row = *batch_loop(tensor)};
  if (has_batch(c.weights.source)) std::swap(c.data, c.weights);
  if (has_batch(c.weights.source)) return {};

  std::vector<int> channels_in = reduced_loops(tensor);
  for (const affine& index : c.data.index) {
    if (index.terms.size() != 2) continue;
    const auto [position, stride] = *index.terms.begin();
    const auto [tap, dilation] = *index.terms.rbegin();
    if (stride != 1 || std::abs(dilation) != 1 || std::erase(channels_in, tap) == 0 ||
        !mentions(tensor->destination, position) || mentions(c.weights.index, position)) {
      return {};
    }
    c.windows.push_back({.position = position, .tap = tap, .reversed = dilation < 0});
  }
  std::vector<int> channels_out;
  for (int loop = 0; loop < std::ssize(tensor->loops); ++loop) {
    if (!mentions(c.data.index, loop) && mentions(tensor->destination, loop)) channels_out.push_back(loop);
  }
  const auto is_plain = [](const affine& index) { return index.terms.empty() || index.plain_axis(); };
  if (c.windows.empty() || c.windows.size() > 2 || channels_in.size() != 1 || channels_out.size() != 1 ||
      tensor->loops.size() != 3 + 2 * c.windows.size() ||
      !std::ranges::all_of(tensor->destination, is_plain) ||
      !in_range(tensor->destination, tensor->loops, tensor->shape)) {
    return {};
  }
  c.channel_in = channels_in[0];
  c.channel_out = channels_out[0];
  return c;
}

/// Cycles for one row, with tiles of `outputs` along each window; 1 is direct convolution.
double estimate(const convolution& c, extent outputs, const winograd_setting& setting,
                double all_weight_bytes) {
  const target& machine = setting.machine;
  double tiles = 1;
  double points = 1;
  for (const window& w : c.windows) {
    tiles *= static_cast<double>(divide_up(c.size(w.position), outputs));
    points *= static_cast<double>(outputs + c.size(w.tap) - 1);
  }
  const auto vectors_in = static_cast<double>(machine.vectors(c.size(c.channel_in)));
  const auto vectors_out = static_cast<double>(machine.vectors(c.size(c.channel_out)));
  const double weight_vectors = points * static_cast<double>(c.size(c.channel_in)) * vectors_out;
  const double weight_bytes = weight_vectors * static_cast<double>(4 * machine.lanes);

  constexpr double multiply_add = 0.55;
  constexpr double transform_point = 5;
  constexpr double typical_batch = 32;
  // With few outputs the inputs lie in the lanes, which must be joined: after all the taps, or at each point.
  constexpr double joining_lanes = 3.5;
  const double along_inputs =
      static_cast<double>(c.size(c.channel_out)) *
      (multiply_add * points * vectors_in + joining_lanes * (outputs == 1 ? 1 : points));
  const double products = tiles * std::min(multiply_add * weight_vectors, along_inputs);
  const double traffic = weight_bytes * machine.cycles_per_byte(std::max(weight_bytes, all_weight_bytes)) /
                         static_cast<double>(setting.tile_rows) * (setting.trains ? 4. / 3 : 1);
  const double overlapped = std::max(products, traffic) + 0.3 * std::min(products, traffic);
  if (outputs == 1) return overlapped;
  const double preparing =
      weight_vectors * transform_point + weight_bytes * machine.cycles_per_byte(all_weight_bytes);
  return overlapped + transform_point * tiles * points * (vectors_in + vectors_out) +
         (setting.trains ? 2 * preparing / typical_batch : 0);
}

/// All four steps run over the loops of the convolution, with a position meaning a tile, followed by one loop
/// over the points and one over the inputs or outputs of a tile, for each window.
class rewriter {
 public:
  rewriter(const convolution& c, extent outputs) : c_(c), outputs_(outputs), loops_(c.tensor->loops) {
    for (const window& w : c.windows) {
      loops_[w.position] = divide_up(c.size(w.position), outputs);
      const extent points = outputs + c.size(w.tap) - 1;
      tiles_.push_back(w.position);
      taps_.push_back(w.tap);
      points_.push_back(add_loop(points));
      inputs_.push_back(add_loop(points));
      places_.push_back(add_loop(outputs));
      filters_.push_back(cook_toom(outputs, c.size(w.tap)));
    }
  }

  [[nodiscard]] value build() const {
    index_map for_weights = identity(c_.tensor->loops.size());
    index_map for_data = for_weights;
    index_map for_result = for_weights;
    for (std::size_t i = 0; i < c_.windows.size(); ++i) {
      const auto [position, tap, reversed] = c_.windows[i];
      const affine first_tap = {.offset = reversed ? c_.size(tap) - 1 : 0};
      for_weights[tap] = first_tap + (reversed ? -1 : 1) * axis(tap);
      for_data[tap] = first_tap;
      for_data[position] = outputs_ * axis(position) + axis(inputs_[i]);
      for_result[position] = outputs_ * axis(position) + axis(places_[i]);
    }
    const auto moved = [](access operand, const index_map& loops) {
      operand.index = compose(operand.index, loops);
      return operand;
    };
    const access weights =
        over({points_, {c_.channel_in, c_.channel_out}},
             times(moved(c_.weights, for_weights), &minimal_filter::weights, points_, taps_));
    const access data = over({{c_.row}, tiles_, points_, {c_.channel_in}},
                             times(moved(c_.data, for_data), &minimal_filter::input, points_, inputs_));
    const access products = over({{c_.row}, tiles_, points_, {c_.channel_out}}, {data, weights});
    return sum_of_products(c_.tensor->shape, compose(c_.tensor->destination, for_result),
                           times(products, &minimal_filter::output, places_, points_));
  }

 private:
  int add_loop(extent size) {
    loops_.push_back(size);
    return static_cast<int>(loops_.size()) - 1;
  }

  /// `operand` and one of each window's matrices, as factors.
  [[nodiscard]] std::vector<access> times(const access& operand, value minimal_filter::* matrix,
                                          const std::vector<int>& to, const std::vector<int>& from) const {
    std::vector<access> factors = {operand};
    for (std::size_t i = 0; i < filters_.size(); ++i)
      factors.push_back({filters_[i].*matrix, {axis(to[i]), axis(from[i])}});
    return factors;
  }

  /// The product of `factors`, summed into a tensor with one dimension for each of the listed loops.
  [[nodiscard]] access over(const std::vector<std::vector<int>>& groups,
                            const std::vector<access>& factors) const {
    extents shape;
    index_map index;
    for (const std::vector<int>& group : groups) {
      for (const int loop : group) {
        shape.push_back(loops_[loop]);
        index.push_back(axis(loop));
      }
    }
    return {.source = sum_of_products(shape, index, factors), .index = index};
  }

  [[nodiscard]] value sum_of_products(const extents& shape, const index_map& destination,
                                      const std::vector<access>& factors) const {
    extents loops = loops_;
    for (int loop = 0; loop < std::ssize(loops); ++loop) {
      if (std::ranges::none_of(factors, [&](const access& factor) { return mentions(factor.index, loop); }))
        loops[loop] = 1;
    }
    scalar body = literal(1);
    for (int position = 0; position < std::ssize(factors); ++position) body = body * argument(position);
    return compute(
        {.shape = shape, .loops = loops, .destination = destination, .operands = factors, .body = body});
  }

  const convolution& c_;
  extent outputs_;
  extents loops_;
  std::vector<int> tiles_, taps_, points_, inputs_, places_;
  std::vector<minimal_filter> filters_;
};

}  // namespace

function use_winograd(const function& results, const winograd_setting& setting) {
  double all_weight_bytes = 0;
  for (const value tensor : topological_order(results)) {
    if (tensor->kind == op::parameter) all_weight_bytes += 4. * static_cast<double>(volume(tensor->shape));
  }
  return rewrite(results, [&](value, value tensor) {
    const auto found = as_convolution(tensor);
    if (!found) return tensor;
    extent most_taps = 0;
    for (const window& w : found->windows) most_taps = std::max(most_taps, found->size(w.tap));
    extent best = 1;
    for (extent outputs = 2; outputs + most_taps - 1 <= most_filter_points; ++outputs) {
      if (estimate(*found, outputs, setting, all_weight_bytes) <
          estimate(*found, best, setting, all_weight_bytes)) {
        best = outputs;
      }
    }
    return best == 1 ? tensor : rewriter(*found, best).build();
  });
}

}  // namespace ingot::passes
