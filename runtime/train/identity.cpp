#include "train/identity.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>

#include "data/messages.hpp"
#include "network/metadata_format.hpp"
#include "network/names.hpp"

namespace ingot::internal {
namespace {

class checksum {
 public:
  template <class T>
  checksum& add(std::span<const T> values) {
    if (!values.empty())
      value_ = crc32_z(value_, reinterpret_cast<const Bytef*>(values.data()), values.size_bytes());
    return *this;
  }
  checksum& add(std::string_view text) { return add(std::span(text)); }

  checksum& add(const ingot_table& table, const row_block& block) {
    return add(std::span(block.inputs, block.rows * table.input.size))
        .add(std::span(block.targets, block.rows * table.target_size))
        .add(std::span(block.black_box, block.rows * table.black_box_size));
  }

  uLong value() const { return value_; }
  std::string text() const { return fmt::format("{:08x}", value_); }

 private:
  uLong value_ = 0;
};

}  // namespace

string_map identify_run(const ingot_table& table, const training_data& data, const plan& planned,
                        const fit_options& options) {
  checksum layers;
  for (const auto& [key, text] : keyed_layers(table)) layers.add(key).add(text);
  for (const ingot_tensor& tensor : std::span(table.tensors, table.tensor_count))
    if (tensor.kind == INGOT_TRAINED) layers.add(tensor.key);

  // Scaled rows alone would not tell data from the same data shifted.
  checksum rows;
  const scaling& units = data.described().scaling;
  for (const channel_units* each : {&units.inputs, &units.targets})
    rows.add(std::span(each->offsets)).add(std::span(each->spreads));
  rows.add(table, data.training()).add(table, data.validation());

  const optimizer rule = completed(options.optimizer);
  std::string schedule(name_of(planned.schedule, schedule_names));
  if (planned.schedule == schedule::cosine) schedule += fmt::format(" over {} steps", planned.steps);
  if (planned.schedule == schedule::step)
    schedule += fmt::format(" by {} every {} steps", planned.decay, planned.decay_every);
  return {{"layers", layers.text()},
          {"data", rows.text()},
          {"loss", table.loss},
          {"training rows", fmt::to_string(data.training().rows)},
          {"validation rows", fmt::to_string(data.validation().rows)},
          {"batch", fmt::to_string(planned.batch)},
          {"optimizer", std::string(name_of(rule.rule, rule_names))},
          {"momentum", fmt::to_string(rule.momentum)},
          {"weight decay", fmt::to_string(*rule.weight_decay)},
          {"betas", fmt::format("{} and {}", rule.beta1, rule.beta2)},
          {"epsilon", fmt::to_string(*rule.epsilon)},
          {"clip", fmt::to_string(rule.clip)},
          {"rate", fmt::to_string(planned.rate)},
          {"schedule", schedule},
          {"seed", fmt::to_string(options.seed)}};
}

void check_group_agrees(process_group& group, const ingot_table& table, const string_map& identity,
                        const plan& planned, const step_state& steps) {
  checksum own;
  for (const auto& [name, value] : identity) own.add(value);
  own.add(fmt::format("{} {} {} {} {}", table.instruction_set, planned.steps, planned.check_every,
                      planned.patience, steps.updates));
  own.add(steps.parameters.values());

  // The group can only add, so it counts how many processes have each bit set: all, or none.
  std::array<float, 32> bits{};
  for (std::size_t bit = 0; bit < bits.size(); ++bit) bits[bit] = static_cast<float>(own.value() >> bit & 1);
  group.sum(bits);
  const auto all = static_cast<float>(group.size());
  if (std::ranges::any_of(bits, [&](float count) { return count != 0 && count != all; }))
    io::refuse("the processes differ in their data, options, first weights, checkpoint or instruction set");
}

}  // namespace ingot::internal
