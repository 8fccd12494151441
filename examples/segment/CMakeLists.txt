ingot_add_example(segment KERNELS predict train LIBRARIES ingot::plot)
