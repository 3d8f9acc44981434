add_link_options(
  -lembind -lexports.js -O3 -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0 -sSTACK_SIZE=512KB -sALLOW_MEMORY_GROWTH
  -sINITIAL_HEAP=4MB -sMEMORY_GROWTH_LINEAR_STEP=1MB -sEXPORT_EXCEPTION_HANDLING_HELPERS
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,stackSave,stackRestore -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile)
# A browser optimises a function between its calls. Merged into its only caller, a hot one would stay slow while loading.
add_link_options(-sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20)
add_compile_options(-Oz)

add_library(engine-bindings OBJECT engine.cc gpu.cc results.cc type_names.cc)
function(add_engine name kernels)
  add_executable(${name})
  target_link_libraries(${name} engine-bindings ${kernels} core)
  target_link_options(${name} PRIVATE -sENVIRONMENT=worker -sFILESYSTEM=0 ${ARGN})
endfunction()
add_engine(engine-plain kernels --emit-tsd engine-plain.d.ts)
add_engine(engine-relaxed kernels-relaxed)

add_executable(importer importer.cc type_names.cc)
target_link_libraries(importer kernels import)
target_link_options(importer PRIVATE -O1 -sENVIRONMENT=node -sNODERAWFS -sMAXIMUM_MEMORY=4GB --emit-tsd importer.d.ts)

# The two engines differ in their kernels alone, and -lexports.js keeps the names of their imports, so one script
# loads either.
set(out ${PROJECT_BINARY_DIR})
set_target_properties(engine-plain engine-relaxed importer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${out})
add_custom_command(
  OUTPUT ${out}/engine.js ${out}/engine.d.ts
  COMMAND ${CMAKE_COMMAND} -E copy ${out}/engine-plain.js ${out}/engine.js
  COMMAND ${CMAKE_COMMAND} -E copy ${out}/engine-plain.d.ts ${out}/engine.d.ts
  DEPENDS engine-plain)
add_custom_target(engine ALL DEPENDS ${out}/engine.js)

# For `make bench`. Its kernels are the relaxed engine's.
add_executable(kernel-bench EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tools/bench/kernels.cc)
target_compile_options(kernel-bench PRIVATE -O3 -mrelaxed-simd)
target_link_libraries(kernel-bench kernels-relaxed)
target_link_options(kernel-bench PRIVATE -sINCOMING_MODULE_JS_API=print)
set_target_properties(kernel-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${out})
