#include "classifiers.kernels.hpp"
#include "heads.kernels.hpp"
#include "tool/one_of.hpp"

int main(int argc, char** argv) {
  return ingot::test::run_one_of<plain, gaussian, branches, fan, wrapper, skewed, doubt, chooser>(argc, argv);
}
