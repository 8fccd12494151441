ingot_add_test(plot_tests SOURCES figure_test.cpp network_test.cpp LIBRARIES ingot::plot test_models)
