ingot_add_example(realtime KERNELS predict train)
