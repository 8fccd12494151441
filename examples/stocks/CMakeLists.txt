ingot_add_example(stocks KERNELS predict train LIBRARIES ingot::plot TEST_ARGUMENTS --quick)
