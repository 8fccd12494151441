#include "emit/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "emit/kernel.hpp"
#include "passes/class_map.hpp"

namespace ingot::emit {
namespace {

using namespace ir;

class table_writer {
 public:
  table_writer(const passes::compiled_model& compiled, target_sources& sources)
      : compiled_(compiled), model_(compiled.source), sources_(sources), file_(sources.main) {}

  std::string write() {
    const auto& flat = compiled_.parameters;
    const bool trains = compiled_.kernels.contains("train");
    set("name", string_literal(model_.name));
    set("instruction_set", string_literal(file_.machine.name));
    set("input", sample_shape(model_.input));
    set("output", sample_shape(model_.output));
    set("head", head());
    set("loss", model_.loss ? string_literal(model_.loss->name) : "nullptr");
    set("target_size", model_.loss ? model_.loss->target_size : 0);
    set("black_box_size", model_.loss ? model_.loss->black_box_size : 0);
    set("image_recipe", image_recipe());
    set_array("layer", model_.layers, [&](const layer_summary& layer) {
      return fmt::format("{{{}, {}, {}, {}}}", string_literal(layer.key), string_literal(layer.text),
                         shape(layer.output), layer.parameter_count);
    });
    set("parameters_size", flat.size);
    set("trained_size", flat.trained_size);
    set("statistics_size", flat.statistics_size);
    set_array("tensor", model_.tensors, [&](const stored_tensor& stored) { return tensor(stored); });
    set("for_prediction", preparation(passes::kernel_group::predict));
    set_kernel("predict");
    set_array("tap", model_.taps, [&](const named_value& tap) {
      const std::string sizes = sample_shape(tap.tensor);
      const std::string until = kernel("until/" + tap.name);
      return fmt::format("{{{}, {}, {}, {}}}", string_literal(tap.name), sizes, until,
                         kernel("from/" + tap.name));
    });
    set_kernel("train");
    set_kernel("evaluate");
    set("update", trains ? "update" : "nullptr");
    set("squared_norm", trains ? "squared_norm" : "nullptr");
    set("for_gradients", preparation(passes::kernel_group::gradient));
    set_gradient_kernel("input_gradient");
    set_gradient_kernel("logit_gradient");
    set_gradient_kernel("jacobian");
    set_gradient_kernel("path_gradient");
    set_gradient_kernel("deeplift");
    set_gradient_kernel("class_map");
    const value maps = passes::feature_maps(model_);
    set("maps", maps ? sample_shape(maps) : "{}");
    set("pools_maps", maps && passes::pools_then_weighs(maps, model_.tap("logits")));
    set_gradient_kernel("revise");
    set("revised_rows",
        compiled_.kernels.contains("revise") ? compiled_.kernels.at("revise")->any_rows.tile_rows : 0);
    return "{\n" + members_ + "}";
  }

 private:
  template <class Value>
  void set(const std::string& member, const Value& initialiser) {
    members_ += fmt::format(".{} = {},\n", member, initialiser);
  }

  void set_kernel(const std::string& name) { set(name, kernel(name)); }

  void set_gradient_kernel(const std::string& name) {
    const auto found = compiled_.kernels.find(name);
    if (found == compiled_.kernels.end()) return set(name, "{}");
    set(name, fmt::format("forwarded<gradient_kernels, {}>({:.0f})", sources_.gradient_kernels.size(),
                          found->second->any_rows.cycles_per_row));
    sources_.gradient_kernels.push_back(emit_kernel(*found->second, sources_.gradients));
  }

  template <class Element, class Describe>
  void set_array(const std::string& noun, const std::vector<Element>& elements, Describe describe) {
    std::string lines;
    for (const Element& element : elements) lines += describe(element) + ",\n";
    set(noun + "_count", elements.size());
    set(noun + "s", elements.empty()
                        ? "nullptr"
                        : file_.defined.add(
                              noun + "s", fmt::format("constexpr ingot_{} @[] = {{\n{}}};\n", noun, lines)));
  }

  template <class Elements>
  std::string array(const std::string& prefix, const std::string& type, const Elements& elements) {
    if (elements.empty()) return "nullptr";
    return file_.defined.add(prefix,
                             fmt::format("constexpr {} @[] = {{{}}};\n", type, fmt::join(elements, ", ")));
  }

  std::string shape(const extents& sizes) {
    return fmt::format("{{{}, {}, {}}}", sizes.size(), array("extents", "std::size_t", sizes), volume(sizes));
  }

  std::string sample_shape(value rows) { return shape({rows->shape.begin() + 1, rows->shape.end()}); }

  std::string head() {
    const auto& [kind, targets, components, levels] = model_.head;
    return fmt::format("{{ingot_head_kind({}), {}, {}, {}}}", static_cast<int>(kind), targets, components,
                       array("levels", "double", levels));
  }

  std::string image_recipe() {
    if (!model_.image_recipe) return "nullptr";
    const auto channels = [](const float (&x)[3]) {
      return fmt::format("{{{}, {}, {}}}", float_literal(x[0]), float_literal(x[1]), float_literal(x[2]));
    };
    const ingot_image_recipe& recipe = *model_.image_recipe;
    return "&" + file_.defined.add(
                     "recipe", fmt::format("constexpr ingot_image_recipe @{{{}, {}, {}}};\n", recipe.resize,
                                           channels(recipe.mean), channels(recipe.deviation)));
  }

  std::string tensor(const stored_tensor& stored) {
    static constexpr std::array kinds = {"TRAINED", "FROZEN", "STATISTIC", "COUNTER", "FROZEN_COUNTER"};
    std::vector<std::string> axes;
    extent offset = 0;
    if (const auto found = compiled_.parameters.tensors.find(stored.key);
        found != compiled_.parameters.tensors.end()) {
      const schedule::buffer& memory = *found->second;
      offset = memory.offset;
      for (const auto& [size, stride, panel, panel_stride] : axes_of(memory.tensor->shape, memory.form))
        axes.push_back(fmt::format("{{{}, {}, {}, {}}}", size, stride, panel, panel_stride));
    }
    return fmt::format("{{{}, {}, INGOT_{}, {}, {}, {}, {}, {}}}", string_literal(stored.key),
                       shape(stored.shape), kinds.at(stored.kind), float_literal(stored.low),
                       float_literal(stored.high), offset, axes.size(), array("axes", "ingot_axis", axes));
  }

  std::string kernel(const std::string& name) {
    const auto found = compiled_.kernels.find(name);
    return found == compiled_.kernels.end() ? "{}" : emit_kernel(*found->second, file_);
  }

  std::string preparation(passes::kernel_group group) {
    const auto found = compiled_.preparations.find(group);
    if (found == compiled_.preparations.end()) return "{}";
    return fmt::format("{{{}, {}}}", found->second.size, emit_prepare(found->second.prepare, file_));
  }

  const passes::compiled_model& compiled_;
  const model& model_;
  target_sources& sources_;
  source_file& file_;
  std::string members_;
};

}  // namespace

std::string emit_table(const passes::compiled_model& compiled, target_sources& sources) {
  return table_writer(compiled, sources).write();
}

}  // namespace ingot::emit
