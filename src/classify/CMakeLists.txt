cuda_err_stage(classify USES text util LIBRARIES re2::re2)
cuda_err_embed(cuda_err_classify cues ${PROJECT_SOURCE_DIR}/data/cues.toml)
cuda_err_embed(cuda_err_classify fix_cues ${PROJECT_SOURCE_DIR}/data/fix-cues.toml)

# The part that reads rule files is a library of its own, because the build runs it to pack the
# built-in rules that the rest then includes.
set(reader_sources common_words literal_choice literal_key pattern_outline regex rule_file
                   rule_pack word_gate wording)
list(TRANSFORM reader_sources REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/\\0.cpp")
get_target_property(other_sources cuda_err_classify SOURCES)
list(REMOVE_ITEM other_sources ${reader_sources})
set_target_properties(cuda_err_classify PROPERTIES SOURCES "${other_sources}")
add_library(cuda_err_rule_reader STATIC ${reader_sources})
target_link_libraries(cuda_err_rule_reader PUBLIC cuda_err_text cuda_err_util PRIVATE re2::re2)
target_link_libraries(cuda_err_classify PUBLIC cuda_err_rule_reader)
cuda_err_embed(cuda_err_rule_reader common_words ${PROJECT_SOURCE_DIR}/data/common-words.txt)

add_executable(pack_rules pack_rules_main.cpp)
target_link_libraries(pack_rules PRIVATE cuda_err_rule_reader)
file(GLOB rule_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/data/rules/*.toml)
list(TRANSFORM rule_files PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE rule_paths)
set(packed_rules ${CMAKE_CURRENT_BINARY_DIR}/rules.pack)
add_custom_command(
  OUTPUT ${packed_rules}
  COMMAND pack_rules ${packed_rules} ${rule_files}
  DEPENDS pack_rules ${rule_paths}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  VERBATIM)
cuda_err_embed(cuda_err_classify packed_rules ${packed_rules})
