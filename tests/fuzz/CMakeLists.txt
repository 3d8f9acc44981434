add_executable(fuzzer EXCLUDE_FROM_ALL main.cc)
target_link_libraries(fuzzer fixtures kernels)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
