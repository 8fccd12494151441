ingot_add_test(resnet_tests SOURCES resnet_test.cpp LIBRARIES resnets)
target_compile_definitions(resnet_tests PRIVATE RECORDED_LOGITS="${CMAKE_CURRENT_SOURCE_DIR}/logits.safetensors")
