ingot_add_example(circles KERNELS predict train LIBRARIES ingot::plot)
