#include "embedded_model.hpp"

#include "models.kernels.hpp"

ingot::test::embedded_answers ingot::test::ask_embedded(std::span<const double> row, double black_box,
                                                        double level) {
  nn::embedded<boxed> net;
  const auto [sigma] = net(row);
  const auto [interval] = net.intervals(row, level, std::array{black_box});
  const auto [outputs, slopes] = net.jacobian({row[0], row[1]});
  return {sigma,        interval.low, interval.high,
          slopes[0][0], slopes[0][1], net({static_cast<float>(row[0]), static_cast<float>(row[1])})[0]};
}
