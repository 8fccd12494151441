// explained_tool MODEL ARGUMENTS...: the tool of a model that has the explain kernels.
#include "models.kernels.hpp"
#include "tool/one_of.hpp"

int main(int argc, char** argv) { return ingot::test::run_one_of<cnn, series>(argc, argv); }
