ingot_add_example(from_pytorch KERNELS predict gradient LIBRARIES ingot::plot)
