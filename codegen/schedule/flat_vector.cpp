#include "schedule/flat_vector.hpp"

namespace ingot::schedule {

flat_vector lay_out_parameters(const ir::model& model, const std::map<std::string, ir::value>& leaves,
                               const std::map<std::string, int>& lanes, const ir::target& machine) {
  flat_vector flat;
  const auto append_all = [&](ingot_tensor_kind kind) {
    const extent start = flat.size;
    for (const ir::stored_tensor& stored : model.tensors) {
      if (stored.kind != kind) continue;
      const ir::value leaf =
          leaves.contains(stored.key) ? leaves.at(stored.key) : ir::parameter(stored.key, stored.shape);
      const layout form = lanes.contains(stored.key)
                              ? internal_layout(leaf->shape, lanes.at(stored.key), {machine, 1})
                              : row_major(leaf->shape, 1);
      flat.tensors[stored.key] = std::make_shared<buffer>(buffer{.tensor = leaf,
                                                                 .form = form,
                                                                 .place = region::argument,
                                                                 .member = "parameters",
                                                                 .offset = flat.size,
                                                                 .zero_padding = true});
      flat.size += ir::round_up(form.size, line);
    }
    return flat.size - start;
  };
  flat.trained_size = append_all(INGOT_TRAINED);
  flat.statistics_size = append_all(INGOT_STATISTIC);
  append_all(INGOT_FROZEN);
  return flat;
}

}  // namespace ingot::schedule
