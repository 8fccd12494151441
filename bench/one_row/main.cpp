// One row through small dense networks, beside the same networks in fixed-size Eigen. Each input depends on
// the output before it, as in a control loop, so what is timed is latency.
#include <Eigen/Core>
#include <cstdio>
#include <ingot/runtime.hpp>
#include <memory>

#include "../stopwatch.hpp"
#include "models.kernels.hpp"

namespace {

template <int Inputs, int Outputs>
struct eigen_layer {
  eigen_layer(const nn::any_network& net, const std::string& key)
      : weights(
            Eigen::Map<Eigen::Matrix<float, Inputs, Outputs>>(net.get(key + ".weight").data()).transpose()),
        bias(net.get(key + ".bias").data()) {}

  /// Eigen's general product suits large matrices, and its lazy one small.
  template <bool Lazy>
  Eigen::Vector<float, Outputs> apply(const Eigen::Vector<float, Inputs>& x) const {
    if constexpr (Lazy) return weights.lazyProduct(x) + bias;
    return weights * x + bias;
  }

  Eigen::Matrix<float, Outputs, Inputs> weights;
  Eigen::Vector<float, Outputs> bias;
};

template <class Row, class Predict>
void report(const char* workload, const char* peer, Row row, Predict predict) {
  const double microseconds = bench::best_microseconds([&] {
    bench::conceal(row);
    const float next = predict(row)[0];
    for (float& value : row) value = next;
  });
  std::printf(R"({"workload": "one row, %s", "peer": "%s", "us": %.4f})"
              "\n",
              workload, peer, microseconds);
}

template <const auto& Model, int First, int Second, class Activation>
void compare(const char* workload, Activation activation) {
  nn::network<Model> net(0, 1);
  constexpr int inputs = net.input_size;
  report(workload, "ingot", std::array<float, inputs>{}, [&](const auto& row) { return net(row); });

  const auto first = std::make_unique<eigen_layer<inputs, First>>(net, "0");
  const auto second = std::make_unique<eigen_layer<First, Second>>(net, "2");
  const auto third = std::make_unique<eigen_layer<Second, net.output_size>>(net, "4");
  const auto with_products = [&]<bool Lazy>(std::bool_constant<Lazy>) {
    report(workload, "Eigen", Eigen::Vector<float, inputs>::Zero().eval(), [&](const auto& row) {
      return third->template apply<Lazy>(
          activation(second->template apply<Lazy>(activation(first->template apply<Lazy>(row)))));
    });
  };
  with_products(std::false_type{});
  with_products(std::true_type{});
}

}  // namespace

int main() {
  const auto tanh = [](const auto& x) { return x.array().tanh().matrix().eval(); };
  const auto relu = [](const auto& x) { return x.cwiseMax(0.F).eval(); };
  compare<control, 64, 64>("16-64-64-4 tanh", tanh);
  compare<tiny, 8, 8>("3-8-8-1 tanh", tanh);
  compare<odd, 21, 33>("7-21-33-3 relu", relu);
  compare<larger, 96, 48>("24-96-48-8 relu", relu);
}
