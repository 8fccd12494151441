#include "ir/tensor.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace ingot::ir {
namespace {

void require(bool condition, const char* rule) {
  if (!condition) throw std::logic_error(std::string("malformed computation: ") + rule);
}

void check(const index_map& index, const extents& loops, const extents& shape) {
  require(index.size() == shape.size(), "an index needs one expression for each dimension");
  for (std::size_t i = 0; i < index.size(); ++i) {
    for (const auto& term : index[i].terms) {
      require(term.first >= 0 && term.first < std::ssize(loops), "an index names a loop that does not exist");
      require((loops[term.first] == batch) == (shape[i] == batch), "only the batch indexes the batch");
    }
    require(shape[i] != batch || (i == 0 && index[i].plain_axis()),
            "the batch is dimension 0, read as it is");
  }
}

/// Drops loops of extent 1, and puts first those that the destination names.
void order_loops(computation& c) {
  std::vector<int> order;
  const auto take = [&](int loop) {
    if (c.loops[loop] != 1 && std::ranges::count(order, loop) == 0) order.push_back(loop);
  };
  for (const affine& expression : c.destination) {
    std::vector<std::pair<int, extent>> terms(expression.terms.begin(), expression.terms.end());
    std::ranges::stable_sort(terms, std::greater{}, [](const auto& term) { return std::abs(term.second); });
    for (const auto& term : terms) take(term.first);
  }
  for (int loop = 0; loop < std::ssize(c.loops); ++loop) take(loop);

  index_map renamed(c.loops.size());
  extents loops;
  for (const int loop : order) {
    renamed[loop] = axis(static_cast<int>(loops.size()));
    loops.push_back(c.loops[loop]);
  }
  c.loops = loops;
  c.destination = compose(c.destination, renamed);
  for (access& operand : c.operands) operand.index = compose(operand.index, renamed);
}

/// Folds scalar constants into the body, and keeps each operand that it then uses once.
void tidy_operands(computation& c) {
  std::vector<scalar> arguments;
  for (access& operand : c.operands) {
    const bool inside = in_range(operand.index, c.loops, operand.source->shape);
    if (inside) operand.fill = 0;
    const auto first = std::ranges::find(c.operands, operand) - c.operands.begin();
    const bool folds = inside && operand.source->elements.size() == 1;
    arguments.push_back(folds ? literal(operand.source->elements[0]) : argument(static_cast<int>(first)));
  }
  c.body = substitute(c.body, arguments);

  std::vector<access> kept;
  for (const scalar expression : subexpressions({&c.body, 1})) {
    if (expression->op != scalar_op::argument) continue;
    arguments[expression->argument] = argument(static_cast<int>(kept.size()));
    kept.push_back(c.operands[expression->argument]);
  }
  c.body = substitute(c.body, arguments);
  c.operands = kept;
}

/// Whether `index` visits each element of `shape` at its own index, over the first loops.
bool is_identity(const index_map& index, const extents& loops, const extents& shape) {
  int next = 0;
  for (std::size_t i = 0; i < shape.size(); ++i) {
    if (index[i] != (shape[i] == 1 ? affine{} : axis(next))) return false;
    if (shape[i] != 1 && loops[next++] != shape[i]) return false;
  }
  return true;
}

bool is_map(const index_map& destination, const extents& loops, const extents& shape) {
  return is_identity(destination, loops, shape) &&
         std::ssize(loops) == std::ssize(shape) - std::ranges::count(shape, 1);
}

}  // namespace

value input(std::string name, extents shape) {
  return value({.kind = op::input, .shape = std::move(shape), .name = std::move(name)});
}

value parameter(std::string key, extents shape) {
  return value({.kind = op::parameter, .shape = std::move(shape), .name = std::move(key)});
}

value constant(double element) { return constant({}, {element}); }

value constant(extents shape, const std::vector<double>& elements) {
  require(volume(shape) == std::ssize(elements), "a constant needs a number for each element");
  return value(
      {.kind = op::constant, .shape = std::move(shape), .elements = {elements.begin(), elements.end()}});
}

value position(extent size) { return value({.kind = op::position, .shape = {size}}); }

value noise(int stream, extents shape) {
  require(!shape.empty() && shape[0] == batch, "noise has a batch");
  return value({.kind = op::noise, .shape = std::move(shape), .stream = stream});
}

value row_count() { return value({.kind = op::row_count, .shape = {}}); }

value stop_gradient(value operand) {
  return value({.kind = op::stop_gradient, .shape = operand->shape, .operands = {whole(operand)}});
}

value compute(computation definition) {
  computation& c = definition;
  require(std::ranges::count(c.loops, batch) <= 1, "there is one batch");
  check(c.destination, c.loops, c.shape);
  for (const access& operand : c.operands) check(operand.index, c.loops, operand.source->shape);
  for (const scalar expression : subexpressions({&c.body, 1})) {
    require(expression->op != scalar_op::argument || expression->argument < std::ssize(c.operands),
            "the body names an operand that does not exist");
  }

  order_loops(c);
  const bool elementwise = is_map(c.destination, c.loops, c.shape);
  if (elementwise) {
    if (c.combine == combiner::argmax) c.body = literal(0);
    c.combine = combiner::sum;
  }
  require(c.combine == combiner::sum || is_identity(c.destination, c.loops, c.shape), "only a sum scatters");
  tidy_operands(c);
  if (elementwise && c.body == argument(0) && c.operands[0].source->shape == c.shape &&
      c.operands[0].index == c.destination) {
    return c.operands[0].source;
  }
  return value({.kind = op::compute,
                .shape = std::move(c.shape),
                .loops = std::move(c.loops),
                .operands = std::move(c.operands),
                .body = c.body,
                .combine = c.combine,
                .destination = std::move(c.destination)});
}

computation definition_of(value computed) {
  return {.shape = computed->shape,
          .loops = computed->loops,
          .destination = computed->destination,
          .operands = computed->operands,
          .body = computed->body,
          .combine = computed->combine};
}

value map(extents shape, std::vector<access> operands, scalar body) {
  const index_map destination = identity(shape.size());
  return compute({shape, std::move(shape), destination, std::move(operands), body});
}

value reduce(combiner combine, extents shape, extents loops, access operand) {
  const index_map destination = identity(shape.size());
  return compute(
      {std::move(shape), std::move(loops), destination, {std::move(operand)}, argument(0), combine});
}

value contract(extents shape, extents loops, access left, access right) {
  const index_map destination = identity(shape.size());
  return compute({.shape = std::move(shape),
                  .loops = std::move(loops),
                  .destination = destination,
                  .operands = {std::move(left), std::move(right)},
                  .body = argument(0) * argument(1)});
}

access whole(value source) { return {.source = source, .index = identity(source->shape.size())}; }

bool has_batch(value tensor) { return !tensor->shape.empty() && tensor->shape[0] == batch; }

bool is_map(value tensor) {
  return tensor->kind == op::compute && is_map(tensor->destination, tensor->loops, tensor->shape);
}

std::vector<int> reduced_loops(value computed) {
  std::vector<int> loops(computed->loops.size());
  std::iota(loops.begin(), loops.end(), 0);
  std::erase_if(loops, [&](int loop) { return mentions(computed->destination, loop); });
  return loops;
}

}  // namespace ingot::ir
