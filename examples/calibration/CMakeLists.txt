ingot_add_example(calibration KERNELS predict train LIBRARIES ingot::plot)
set_tests_properties("example: calibration" PROPERTIES SKIP_REGULAR_EXPRESSION "Fashion-MNIST is not in")
