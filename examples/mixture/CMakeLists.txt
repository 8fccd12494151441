ingot_add_example(mixture KERNELS predict train LIBRARIES ingot::plot)
