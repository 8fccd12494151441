#include "passes/path_gradient.hpp"

#include <algorithm>

#include "ir/linearity.hpp"
#include "passes/differentiate.hpp"
#include "passes/one_sample.hpp"

namespace ingot::passes {
namespace {

using namespace ir;

/// The affine functions of `source` that are the result, or that a nonlinear computation reads.
std::vector<value> last_affine_values(value result, value source) {
  const auto found = dependences(result, source);
  const auto is_nonlinear = [&](value tensor) { return found.at(tensor) == dependence::nonlinear; };
  std::vector<value> last;
  for (const auto& [tensor, read_by] : readers({{"", result}})) {
    if (found.at(tensor) == dependence::affine &&
        (tensor == result || std::ranges::any_of(read_by, is_nonlinear)))
      last.push_back(tensor);
  }
  return last;
}

/// Each row is the sum of all the rows.
value summed_over_rows(value tensor) {
  index_map within_row = identity(tensor->shape.size());
  // A max-pool's adjoint adds every row straight into the sum. A map is better left to its producer.
  computation sum = tensor->kind == op::compute && !is_map(tensor)
                        ? definition_of(tensor)
                        : computation{tensor->shape, tensor->shape, within_row, {whole(tensor)}, argument(0)};
  sum.shape[0] = 1;
  sum.destination[0] = within_row[0] = {};
  return map(tensor->shape, {{compute(sum), within_row}}, argument(0));
}

}  // namespace

value path_gradient(value result, value source) {
  const value path = input("path", {batch, 2});
  const access place = {path, {axis(0), {.offset = 0}}};
  const access weight = {path, {axis(0), {.offset = 1}}};

  const std::vector<value> ends = last_affine_values(result, source);
  std::map<value, value> on_path;
  std::vector<value> points;
  for (const value end : ends) {
    const value start = substitute({{"", end}}, {{source, input("baseline", source->shape)}})[0].tensor;
    const value change = map(end->shape, {whole(end), whole(start)}, argument(0) - argument(1));
    points.push_back(
        map(end->shape, {whole(start), place, whole(change)}, argument(0) + argument(1) * argument(2)));
    on_path[end] = points.back();
  }
  const value seed =
      map(result->shape, {whole(input("cotangent", result->shape)), weight}, argument(0) * argument(1));
  const std::vector<value> slopes =
      differentiate(substitute({{"", result}}, on_path)[0].tensor, seed, points);

  value total = map(source->shape, {}, literal(0));
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const value part = differentiate(ends[i], summed_over_rows(slopes[i]), {source})[0];
    total = i == 0 ? part : map(source->shape, {whole(total), whole(part)}, argument(0) + argument(1));
  }
  return share_across_rows({{"", total}}, {"input", "baseline", "cotangent"})[0].tensor;
}

}  // namespace ingot::passes
