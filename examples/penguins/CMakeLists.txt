ingot_add_example(penguins KERNELS predict train)
