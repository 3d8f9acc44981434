find_package(Catch2 3 REQUIRED PATHS ${TOOLCHAIN}/env NO_DEFAULT_PATH)

file(GLOB test_sources CONFIGURE_DEPENDS *.cc)
add_executable(core-tests ${test_sources})
target_compile_definitions(core-tests PRIVATE FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures"
                           SHIPPED_MODELS="${PROJECT_SOURCE_DIR}/models" PUBLISHED_MODELS="${PROJECT_SOURCE_DIR}/build/published")
target_compile_options(core-tests PRIVATE -O0)
target_precompile_headers(core-tests PRIVATE ${test_headers})
compile_by_folder(core-tests)
target_link_libraries(core-tests kernels import Catch2::Catch2WithMain)
set_target_properties(core-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
