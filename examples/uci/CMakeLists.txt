ingot_add_example(uci KERNELS predict train LIBRARIES ingot::plot)
