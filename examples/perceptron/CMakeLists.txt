ingot_add_example(perceptron KERNELS predict train gradient LIBRARIES ingot::plot)
