// any_tool MODEL ARGUMENTS...: the tool of any test model.
#include "models.kernels.hpp"
#include "one_of.hpp"

int main(int argc, char** argv) {
  return ingot::test::run_one_of<slope, regressor, spread, classifier, detector, wide, autoencoder, colours,
                                 tuned>(argc, argv);
}
