// A network that has overfitted Fashion-MNIST is far too sure of itself. Calibration on other images mends
// that.
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <ingot/plot/uncertainty.hpp>
#include <ingot/runtime.hpp>

#include "models.kernels.hpp"

int main(int argc, char** argv) try {
  const std::filesystem::path folder = argc > 1 ? argv[1] : "/usr/share/datasets/fashion-mnist";
  if (!exists(folder / "train-images-idx3-ubyte.gz"))
    throw nn::error("Fashion-MNIST is not in " + folder.string() + ": give the folder of its four .gz files");
  nn::array_reader images(folder / "train-images-idx3-ubyte.gz"),
      labels(folder / "train-labels-idx1-ubyte.gz");
  const nn::dataset training{images.read(5000), labels.read(5000)};
  const nn::dataset held_out{images.read(5000), labels.read(5000)};
  const nn::dataset test =
      nn::read_arrays(folder / "t10k-images-idx3-ubyte.gz", folder / "t10k-labels-idx1-ubyte.gz");

  nn::network<clothes> net;
  nn::fit(net, training, {.epochs = 40, .batch = 100, .validation = 0});

  std::printf("%-12s %8s %6s %6s %18s %15s %8s\n", "method", "accuracy", "NLL", "Brier", "calibration error",
              "90% sets cover", "classes");
  nn::plot::panel diagram = nn::plot::reliability_diagram(true);
  const auto study = [&](const char* name, nn::calibration_method method) {
    nn::calibrate(net, held_out, {.method = method});
    nn::evaluation scores = nn::evaluate(net, test);
    std::printf("%-12s %8.3f %6.3f %6.3f %18.3f %15.3f %8.2f\n", name, *scores.accuracy, *scores.nll,
                *scores.brier, *scores.calibration_error, *scores.coverage, *scores.width);
    diagram.marks.emplace_back(nn::plot::reliability_curve(scores, name));
    return scores;
  };
  const nn::evaluation before = study("none", nn::calibration_method::none);
  bool is_mended = *before.calibration_error > 0.08;
  for (const nn::evaluation& after : {study("temperature", nn::calibration_method::temperature),
                                      study("Dirichlet", nn::calibration_method::dirichlet)})
    is_mended &= *after.nll < *before.nll - 0.2 && *after.calibration_error < 0.02 &&
                 std::abs(*after.coverage - 0.9) < 0.02;

  nn::plot::save("reliability.png", diagram);
  std::printf("\nWrote reliability.png.\n");
  return is_mended ? 0 : 1;
} catch (const nn::error& failure) {
  std::fprintf(stderr, "error: %s\n", failure.what());
  return 2;
}
