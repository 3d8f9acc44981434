find_package(Catch2 3 REQUIRED PATHS ${TOOLCHAIN}/env NO_DEFAULT_PATH)

# What the tests share with the fuzzer.
file(GLOB fuzz_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/fuzz/*.cc)
list(FILTER fuzz_sources EXCLUDE REGEX "/main.cc$")
add_library(fixtures STATIC ${CMAKE_CURRENT_SOURCE_DIR}/fixtures.cc ${fuzz_sources})
target_compile_definitions(fixtures PUBLIC FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures"
                           SHIPPED_MODELS="${PROJECT_SOURCE_DIR}/models" PUBLISHED_MODELS="${PROJECT_SOURCE_DIR}/build/published")
target_compile_options(fixtures PUBLIC -O0 $<$<BOOL:${SOTTO_SANITIZE}>:-fno-sanitize=fuzzer-no-link>)
target_precompile_headers(fixtures PRIVATE ${test_headers})
compile_by_folder(fixtures)
target_link_libraries(fixtures import Catch2::Catch2)

file(GLOB test_sources CONFIGURE_DEPENDS *_test.cc)
add_executable(core-tests ${test_sources})
target_precompile_headers(core-tests REUSE_FROM fixtures)
compile_by_folder(core-tests)
target_link_libraries(core-tests kernels fixtures Catch2::Catch2WithMain)
set_target_properties(core-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
