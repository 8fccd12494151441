#include "frontend/assemble.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <type_traits>

namespace ingot::frontend {
namespace {

template <class Convert>
auto each(const datum& list, Convert convert) {
  std::vector<std::decay_t<std::invoke_result_t<Convert, const datum&>>> result;
  std::ranges::transform(list.items, std::back_inserter(result), convert);
  return result;
}

ir::extents to_extents(const datum& list) { return each(list, &datum::integer); }

ir::affine to_affine(const datum& expression) {
  ir::affine result{.offset = expression["offset"].integer};
  int axis = 0;
  for (const datum& coefficient : expression["coefficients"].items) {
    if (coefficient.integer != 0) result.terms[axis] = coefficient.integer;
    ++axis;
  }
  return result;
}

/// The tensors that a description's operations make.
class graph {
 public:
  explicit graph(const datum& description) {
    for (const datum& operation : description["operations"].items) values_.push_back(build(operation));
  }

  ir::value operator[](const datum& source) const { return values_.at(source.integer); }

  [[nodiscard]] std::vector<ir::named_value> named(const datum& list) const {
    return each(list, [&](const datum& entry) {
      return ir::named_value{entry["name"].text, (*this)[entry["source"]]};
    });
  }

 private:
  [[nodiscard]] ir::access to_access(const datum& read) const {
    if (read["source"].integer < 0) return ir::whole(ir::constant(read["fill"].real));
    return {(*this)[read["source"]], each(read["index"], to_affine), read["fill"].real};
  }

  [[nodiscard]] ir::value build(const datum& operation) const {
    const std::string& kind = operation["kind"].text;
    const ir::extents shape = to_extents(operation["shape"]);
    const auto operands = each(operation["operands"], [&](const datum& read) { return to_access(read); });
    if (kind == "input") return ir::input(operation["name"].text, shape);
    if (kind == "parameter") return ir::parameter(operation["name"].text, shape);
    if (kind == "constant") return ir::constant(shape, each(operation["elements"], &datum::real));
    if (kind == "position") return ir::position(shape.at(0));
    if (kind == "noise") return ir::noise(static_cast<int>(operation["stream"].integer), shape);
    if (kind == "row_count") return ir::row_count();
    if (kind == "stop_gradient") return ir::stop_gradient(operands.at(0).source);
    return ir::compute({
        .shape = shape,
        .loops = to_extents(operation["loops"]),
        .destination = each(operation["destination"], to_affine),
        .operands = operands,
        .body = operation["body"].function,
        .combine = operation["combine"].text == "max" ? ir::combiner::max : ir::combiner::sum,
    });
  }

  std::vector<ir::value> values_;
};

ingot_tensor_kind to_kind(const std::string& storage, bool frozen) {
  if (storage == "counter") return frozen ? INGOT_FROZEN_COUNTER : INGOT_COUNTER;
  if (frozen) return INGOT_FROZEN;
  return storage == "statistic" ? INGOT_STATISTIC : INGOT_TRAINED;
}

ir::stored_tensor to_stored_tensor(const datum& tensor) {
  return {tensor["key"].text, to_extents(tensor["shape"]),
          to_kind(tensor["kind"].text, tensor["frozen"].integer != 0), tensor["low"].real,
          tensor["high"].real};
}

ir::layer_summary to_layer(const datum& layer) {
  std::string text = layer["declaration"].text;
  if (layer["function"].function) text += "<" + layer["function"].text + ">";
  return {layer["key"].text, text, to_extents(layer["output"]), layer["parameter_count"].integer};
}

ir::head_summary to_head(const datum& head) {
  const std::map<std::string_view, ingot_head_kind> kinds{
      {"other", INGOT_HEAD_OTHER},         {"linear", INGOT_HEAD_LINEAR},
      {"sigmoid", INGOT_HEAD_SIGMOID},     {"softmax", INGOT_HEAD_SOFTMAX},
      {"normal", INGOT_HEAD_NORMAL},       {"sigma", INGOT_HEAD_SIGMA},
      {"mixture", INGOT_HEAD_MIXTURE},     {"laplace_mixture", INGOT_HEAD_LAPLACE_MIXTURE},
      {"quantiles", INGOT_HEAD_QUANTILES}, {"concentration", INGOT_HEAD_CONCENTRATION},
  };
  return {kinds.at(head["kind"].text), head["targets"].integer, head["components"].integer,
          each(head["levels"], &datum::real)};
}

std::optional<ingot_image_recipe> to_recipe(const datum& recipe) {
  if (recipe["resize"].integer == 0) return {};
  ingot_image_recipe result{};
  result.resize = recipe["resize"].integer;
  const auto narrow = [](const datum& number) { return static_cast<float>(number.real); };
  std::ranges::transform(recipe["mean"].items, result.mean, narrow);
  std::ranges::transform(recipe["deviation"].items, result.deviation, narrow);
  return result;
}

std::optional<ir::objective> to_objective(const datum& loss, const graph& predicting, const datum& training) {
  if (loss["name"].text.empty()) return {};
  const graph learning(training);
  return ir::objective{
      .name = loss["name"].text,
      .training = learning[training["loss"]["source"]],
      .evaluation = predicting[loss["source"]],
      .statistics = learning.named(training["statistics"]),
      .target_size = loss["target_size"].integer,
      .black_box_size = loss["black_box_size"].integer,
  };
}

}  // namespace

ir::model assemble(const datum& prediction, const datum& training) {
  const graph predicting(prediction);
  return {
      .name = {},
      .tensors = each(prediction["tensors"], to_stored_tensor),
      .input = predicting[prediction["input"]],
      .output = predicting[prediction["output"]],
      .taps = predicting.named(prediction["taps"]),
      .loss = to_objective(prediction["loss"], predicting, training),
      .head = to_head(prediction["head"]),
      .layers = each(prediction["layers"], to_layer),
      .image_recipe = to_recipe(prediction["recipe"]),
  };
}

}  // namespace ingot::frontend
