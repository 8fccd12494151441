ingot_add_example(uncertainty KERNELS predict train LIBRARIES ingot::plot)
