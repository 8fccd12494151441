#include "ir/interpret.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <stdexcept>

#include <ingot/kernels/noise_hash.hpp>

namespace ingot::ir {
namespace {

using array = std::vector<double>;

/// A body as straight-line code.
class scalar_program {
 public:
  explicit scalar_program(scalar body) {
    const std::vector<scalar> order = subexpressions({&body, 1});
    for (const scalar expression : order) {
      step next{.node = &*expression, .evaluate = traits(expression->op).evaluate};
      std::ranges::transform(expression->operands, next.operands.begin(), [&](scalar operand) {
        return std::ranges::find(order, operand) - order.begin();
      });
      steps_.push_back(next);
    }
    values_.resize(steps_.size());
  }

  double operator()(const array& arguments) {
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      const auto& [node, evaluate, operands] = steps_[i];
      if (evaluate != nullptr) {
        const std::array x = {values_[operands[0]], values_[operands[1]], values_[operands[2]]};
        values_[i] = evaluate(x.data());
      } else {
        values_[i] = node->op == scalar_op::argument ? arguments[node->argument] : double{node->constant};
      }
    }
    return values_.back();
  }

 private:
  struct step {
    const scalar_node* node;
    double (*evaluate)(const double*);
    std::array<std::ptrdiff_t, 3> operands{};
  };
  std::vector<step> steps_;
  array values_;
};

extents with_rows(extents shape, extent rows) {
  std::ranges::replace(shape, batch, rows);
  return shape;
}

/// Finds the element of a tensor that an index map gives for a point.
class locator {
 public:
  locator(const index_map& index, const extents& shape) {
    for (std::size_t i = 0; i < index.size(); ++i) {
      dimensions_.push_back({shape[i], index[i].offset, {index[i].terms.begin(), index[i].terms.end()}});
    }
  }

  std::optional<extent> operator()(const extents& point) const {
    extent place = 0;
    for (const auto& [size, offset, terms] : dimensions_) {
      extent coordinate = offset;
      for (const auto [loop, coefficient] : terms) coordinate += coefficient * point[loop];
      if (coordinate < 0 || coordinate >= size) return {};
      place = place * size + coordinate;
    }
    return place;
  }

 private:
  struct dimension {
    extent size, offset;
    std::vector<std::pair<int, extent>> terms;
  };
  std::vector<dimension> dimensions_;
};

void advance(extents& point, const extents& loops) {
  for (auto loop = std::ssize(loops) - 1; loop >= 0 && ++point[loop] == loops[loop]; --loop) point[loop] = 0;
}

array run_nest(value tensor, const std::map<value, array>& known, extent rows) {
  const extents loops = with_rows(tensor->loops, rows);
  const locator destination(tensor->destination, with_rows(tensor->shape, rows));
  std::vector<std::pair<locator, const array*>> sources;
  sources.reserve(tensor->operands.size());
  for (const access& operand : tensor->operands) {
    sources.emplace_back(locator(operand.index, with_rows(operand.source->shape, rows)),
                         &known.at(operand.source));
  }

  const bool sums = tensor->combine == combiner::sum;
  array result(volume(tensor->shape, rows), sums ? 0 : -std::numeric_limits<double>::infinity());
  array visits(sums ? 0 : result.size());
  array winner = visits;
  scalar_program body(tensor->body);
  array arguments(sources.size());
  extents point(loops.size());
  for (extent remaining = volume(loops); remaining > 0; --remaining, advance(point, loops)) {
    const auto to = destination(point);
    if (!to) continue;
    for (std::size_t i = 0; i < sources.size(); ++i) {
      const auto from = sources[i].first(point);
      arguments[i] = from ? (*sources[i].second)[*from] : double{tensor->operands[i].fill};
    }
    const double term = body(arguments);
    if (sums) {
      result[*to] += term;
      continue;
    }
    if (term > result[*to] || std::isnan(term)) {
      result[*to] = term;
      winner[*to] = visits[*to];
    }
    ++visits[*to];
  }
  return tensor->combine == combiner::argmax ? winner : result;
}

array look_up(value leaf, const named_arrays& arrays, extent rows) {
  const auto found = arrays.find(leaf->name);
  if (found == arrays.end() || std::ssize(found->second) != volume(leaf->shape, rows)) {
    throw std::invalid_argument("'" + leaf->name + "' needs " + std::to_string(volume(leaf->shape, rows)) +
                                " elements");
  }
  return found->second;
}

array draw_noise(value leaf, const bindings& bound) {
  const auto row_size = static_cast<std::size_t>(volume(leaf->shape));
  array result(volume(leaf->shape, bound.rows));
  for (std::size_t i = 0; i < result.size(); ++i) {
    const auto bits =
        kernels::noise_bits<std::uint32_t>(bound.seed, leaf->stream, i / row_size, i % row_size);
    result[i] = bits * double{kernels::noise_unit};
  }
  return result;
}

array evaluate(value tensor, const std::map<value, array>& known, const bindings& bound) {
  switch (tensor->kind) {
    case op::input: return look_up(tensor, bound.inputs, bound.rows);
    case op::parameter: return look_up(tensor, bound.parameters, bound.rows);
    case op::constant: return {tensor->elements.begin(), tensor->elements.end()};
    case op::position: {
      array counted(tensor->shape[0]);
      std::iota(counted.begin(), counted.end(), 0);
      return counted;
    }
    case op::noise: return draw_noise(tensor, bound);
    case op::row_count: return {static_cast<double>(std::max<extent>(bound.rows, 1))};
    case op::stop_gradient: return known.at(tensor->operands[0].source);
    case op::compute: break;
  }
  return run_nest(tensor, known, bound.rows);
}

}  // namespace

named_arrays interpret(const function& results, const bindings& bound) {
  std::map<value, array> known;
  for (const value tensor : topological_order(results)) known[tensor] = evaluate(tensor, known, bound);
  named_arrays arrays;
  for (const auto& [name, tensor] : results) arrays[name] = known.at(tensor);
  return arrays;
}

std::vector<double> interpret(value tensor, const bindings& bound) {
  return interpret({{"result", tensor}}, bound).at("result");
}

}  // namespace ingot::ir
