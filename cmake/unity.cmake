option(SOTTO_UNITY "Compile each folder's files as one" ON)

# A folder's files instantiate much the same templates, so together they compile several times faster. Their private
# names must then differ. A file with options of its own stays apart.
function(compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SOTTO_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
