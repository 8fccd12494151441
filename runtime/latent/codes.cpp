#include <ingot/latent.hpp>

#include "data/messages.hpp"

namespace ingot {
namespace {

std::vector<std::size_t> dimensions_of(const ingot_shape& shape) {
  return {shape.extents, shape.extents + shape.rank};
}

/// Calls `run(values, results, memory)` on the rows as the user wrote them, origins included.
template <class Real, class Run>
samples map_rows(const any_network& network, const samples& rows, const ingot_shape& from,
                 const ingot_shape& to, Run run) {
  if (!rows.empty() && rows.width() != from.size)
    io::refuse("the rows hold {} each, but the network takes {}", io::count_of(rows.width(), "value"),
               from.size);
  std::vector<double> values(rows.values.size());
  rows.copy_rows(0, values);
  std::vector<Real> results(rows.rows() * to.size);
  workspace memory(network, 0);
  run(values, results, memory);
  return make_samples(results, dimensions_of(to));
}

}  // namespace

samples predict(const any_network& network, const samples& rows) {
  return map_rows<double>(network, rows, network.table().input, network.table().output,
                          [&](auto&... buffers) { network.predict(buffers...); });
}

samples encode(const any_network& network, const samples& rows, std::string_view tap) {
  return map_rows<double>(network, rows, network.table().input, network.tap(tap).shape,
                          [&](auto&... buffers) { network.predict_until(tap, buffers...); });
}

samples decode(const any_network& network, const samples& codes, std::string_view tap) {
  return map_rows<float>(network, codes, network.tap(tap).shape, network.table().output,
                         [&](const std::vector<double>& values, auto&... buffers) {
                           network.predict_from(tap, std::vector<float>(values.begin(), values.end()),
                                                buffers...);
                         });
}

samples walk(std::span<const double> start, std::size_t axis, std::span<const double> offsets) {
  if (axis >= start.size())
    io::refuse("a code of {} has no axis {}; they count from 0", io::count_of(start.size(), "value"), axis);
  std::vector<double> codes;
  for (const double offset : offsets)
    codes.insert(codes.end(), start.begin(), start.end())[static_cast<std::ptrdiff_t>(axis)] += offset;
  return make_samples(codes, {start.size()});
}

}  // namespace ingot
