ingot_add_example(fashion KERNELS predict train TEST_ARGUMENTS --quick)
set_tests_properties("example: fashion" PROPERTIES SKIP_REGULAR_EXPRESSION "Fashion-MNIST is not in")
