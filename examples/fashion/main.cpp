// Trains a small convolutional network to tell ten kinds of clothing apart.
//   fashion [--quick] [FOLDER]
#include <chrono>
#include <cstdio>
#include <ingot/runtime.hpp>
#include <string_view>

#include "models.kernels.hpp"

int main(int argc, char** argv) try {
  const bool quick = argc > 1 && argv[1] == std::string_view("--quick");
  const std::filesystem::path folder =
      argc > (quick ? 2 : 1) ? argv[argc - 1] : "/usr/share/datasets/fashion-mnist";
  if (!is_directory(folder)) {
    throw nn::error("Fashion-MNIST is not in " + folder.string() +
                    "; install Debian's dataset-fashion-mnist, or give the folder of its four .gz files");
  }
  const nn::dataset training =
      nn::read_arrays(folder / "train-images-idx3-ubyte.gz", folder / "train-labels-idx1-ubyte.gz");
  const nn::dataset test =
      nn::read_arrays(folder / "t10k-images-idx3-ubyte.gz", folder / "t10k-labels-idx1-ubyte.gz");

  constexpr std::size_t batch = 64;
  const std::size_t steps_in_epoch = (training.rows() + batch - 1) / batch;
  const auto start = std::chrono::steady_clock::now();
  const auto show = [&](const nn::progress& now) {
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    std::printf("epoch %.1f  loss %.3f  %.0f s\n", now.epoch, now.training_loss, took.count());
    return true;
  };
  nn::network<clothes> net;
  nn::fit(net, training,
          {.steps = quick ? 200 : 7 * steps_in_epoch,
           .batch = batch,
           .optimizer = nn::adamw,
           .rate = 0.002,
           .schedule = nn::schedule::cosine,
           .validation = 0,
           .check_every = steps_in_epoch,
           .callback = show});

  const double accuracy = *nn::evaluate(net, test).accuracy, expected = quick ? 0.8 : 0.91;
  std::printf("Test accuracy: %.1f%% (at least %.0f%% is expected).\n", 100 * accuracy, 100 * expected);
  return accuracy >= expected ? 0 : 1;
} catch (const nn::error& failure) {
  std::fprintf(stderr, "error: %s\n", failure.what());
  return 2;
}
