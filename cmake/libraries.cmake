# Other people's libraries, from .toolchain/. They are built for size: none of them is where the time goes.
set(TOOLCHAIN ${PROJECT_SOURCE_DIR}/.toolchain)

# fmt, Highway and nlohmann/json come as headers. They are linked into a folder of their own, since the rest of the
# toolchain's headers are for the native system.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(library fmt hwy nlohmann)
  file(CREATE_LINK ${TOOLCHAIN}/env/include/${library} ${headers}/${library} SYMBOLIC)
endforeach()

# SentencePiece's own build adds -pthread, and the trainer. This is only what loads a model and applies it.
set(spm ${TOOLCHAIN}/sources/sentencepiece/sentencepiece)
set(spm_sources bpe_model char_model error model_factory model_interface normalizer sentencepiece_processor
    util word_model builtin_pb/sentencepiece.pb builtin_pb/sentencepiece_model.pb)
list(TRANSFORM spm_sources REPLACE "(.+)" "${spm}/src/\\1.cc")
# This version sums a path's scores in single precision, and so breaks ties, as in "999", unlike `transformers`.
file(READ ${spm}/src/unigram_model.cc unigram)
string(REPLACE "float best_path_score" "double best_path_score" unigram "${unigram}")
# Sorting the pieces is a third of its time to load, and as pairs they would be compared twice.
string(REPLACE "sort(pieces->begin(), pieces->end()"
       "sort(pieces->begin(), pieces->end(), [](auto& a, auto& b) { return a.first < b.first; }" unigram "${unigram}")
file(CONFIGURE OUTPUT sentencepiece/unigram_model.cc CONTENT "@unigram@" @ONLY)
list(APPEND spm_sources ${PROJECT_BINARY_DIR}/sentencepiece/unigram_model.cc)
# It also trusts the trie of a vocabulary's normalisation rules, which a damaged one leads out of bounds.
file(READ ${spm}/third_party/darts_clone/darts.h darts)
string(REPLACE "size_t num_results = 0;" "size_t num_results = 0; if (array_[0].offset() >= size_) return 0;" darts "${darts}")
string(REPLACE "  if (unit.has_leaf()) {\n        if (num_results"
       "  if (node_pos >= size_ || num_results == max_num_results) break;\n if (unit.has_leaf()) { if (num_results" darts "${darts}")
# It builds a trie by way of a graph of shared endings. Pieces share none, as their ids differ, so that only costs time.
string(REPLACE "if (keyset.has_values()) {" "if (false) {" darts "${darts}")
file(CONFIGURE OUTPUT sentencepiece/third_party/darts_clone/darts.h CONTENT "@darts@" @ONLY)
list(PREPEND spm_sources ${CMAKE_CURRENT_LIST_DIR}/sentencepiece_prelude.cc)
file(GLOB protobuf_sources ${spm}/third_party/protobuf-lite/*.cc)
list(FILTER protobuf_sources EXCLUDE REGEX "/(bytestream|generated_message_table_driven_lite|io_win32|statusor|time).cc")
configure_file(${spm}/config.h.in sentencepiece/config.h)
add_library(sentencepiece STATIC ${spm_sources} ${protobuf_sources})
target_include_directories(sentencepiece SYSTEM PUBLIC ${spm}/src ${spm}/src/builtin_pb ${spm}/third_party/protobuf-lite)
target_include_directories(sentencepiece PRIVATE ${PROJECT_BINARY_DIR}/sentencepiece ${spm} ${spm}/third_party)
target_compile_definitions(sentencepiece PRIVATE HAVE_PTHREAD=1 _USE_INTERNAL_STRING_VIEW)
target_compile_options(sentencepiece PRIVATE -w -Oz)
# Each of these files would spend most of its time on the same headers, so they are compiled as two.
set_target_properties(sentencepiece PROPERTIES CXX_STANDARD 17 UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${spm_sources} PROPERTIES UNITY_GROUP sentencepiece)
set_source_files_properties(${protobuf_sources} PROPERTIES UNITY_GROUP protobuf)
# Some of protobuf's files leave its macros defined, which the next one refuses.
set_property(TARGET sentencepiece PROPERTY UNITY_BUILD_CODE_AFTER_INCLUDE
             "#ifdef PROTOBUF_NAMESPACE\n#include <google/protobuf/port_undef.inc>\n#endif")

set(pcre2 ${TOOLCHAIN}/sources/pcre2/src/libpcre2/src)
configure_file(${pcre2}/pcre2.h.generic ${headers}/pcre2.h COPYONLY)
configure_file(${pcre2}/config.h.generic pcre2/config.h COPYONLY)
configure_file(${pcre2}/pcre2_chartables.c.dist pcre2/chartables.c COPYONLY)
set(pcre2_sources auto_possess chkdint compile compile_cgroup compile_class context error extuni find_bracket match
    match_data match_next newline ord2utf pattern_info script_run string_utils study substitute substring tables ucd
    valid_utf xclass)
list(TRANSFORM pcre2_sources REPLACE "(.+)" "${pcre2}/pcre2_\\1.c")
add_library(pcre2 STATIC ${pcre2_sources} ${PROJECT_BINARY_DIR}/pcre2/chartables.c)
target_include_directories(pcre2 PRIVATE ${pcre2} ${headers} ${PROJECT_BINARY_DIR}/pcre2)
target_compile_definitions(pcre2 PUBLIC PCRE2_CODE_UNIT_WIDTH=8 PRIVATE HAVE_CONFIG_H SUPPORT_UNICODE SUPPORT_PCRE2_8)
target_compile_options(pcre2 PRIVATE -w -Oz)

file(CONFIGURE OUTPUT fmt.cc CONTENT [[
#include <fmt/format-inl.h>
namespace fmt::detail {
template auto dragonbox::to_decimal(float) noexcept -> dragonbox::decimal_fp<float>;
template auto dragonbox::to_decimal(double) noexcept -> dragonbox::decimal_fp<double>;
template auto thousands_sep_impl(locale_ref) -> thousands_sep_result<char>;
template auto decimal_point_impl(locale_ref) -> char;
}
]])
add_library(fmt STATIC ${PROJECT_BINARY_DIR}/fmt.cc)
target_include_directories(fmt PRIVATE ${headers})
# std::format would add 100 kB of gzipped tables for floats. With these settings fmt links only what is used.
target_compile_definitions(fmt PUBLIC FMT_BUILTIN_TYPES=0 FMT_OPTIMIZE_SIZE=2)
target_compile_options(fmt PRIVATE -w -Oz)

add_library(libraries INTERFACE)
target_include_directories(libraries SYSTEM INTERFACE ${headers})
target_compile_definitions(libraries INTERFACE HWY_COMPILE_ONLY_STATIC HWY_DISABLED_TARGETS=HWY_ALL_SVE)
target_link_libraries(libraries INTERFACE sentencepiece pcre2 fmt)
