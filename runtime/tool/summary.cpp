#include "network/layout.hpp"
#include "tool/command.hpp"
#include "tool/text_table.hpp"

namespace ingot::tool {
namespace {

using namespace internal;

std::size_t count_values(const ingot_table& table, ingot_tensor_kind kind) {
  std::size_t count = 0;
  for (const ingot_tensor& tensor : tensors_of(table))
    if (tensor.kind == kind) count += tensor.shape.size;
  return count;
}

class summary final : public command {
 public:
  int run(const context& given) override {
    const ingot_table& table = given.table;
    text_table rows{{"key", "layer", "output", "parameters"},
                    {"", "input", shape_text(extents_of(table.input)), ""}};
    std::size_t parameters = 0;
    for (const ingot_layer& layer : layers_of(table)) {
      rows.push_back({layer.key, layer.text, shape_text(extents_of(layer.output)),
                      layer.parameter_count != 0 ? fmt::to_string(layer.parameter_count) : ""});
      parameters += layer.parameter_count;
    }
    fmt::print("{}\n\n", table.name);
    print_table(rows, 3);

    std::vector<std::string_view> taps;
    for (const ingot_tap& tap : taps_of(table)) taps.emplace_back(tap.name);
    fmt::print("\nparameters: {} ({} trained)\nloss: {}\ntaps: {}\ninstruction set: {}\n", parameters,
               count_values(table, INGOT_TRAINED), table.loss != nullptr ? table.loss : "none",
               fmt::join(taps, ", "), table.instruction_set);
    return success;
  }
};

}  // namespace

std::unique_ptr<command> make_summary(arguments&) { return std::make_unique<summary>(); }

}  // namespace ingot::tool
