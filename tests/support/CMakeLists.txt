file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(cuda_err_test_support STATIC ${sources})
target_compile_options(cuda_err_test_support PRIVATE -O0)
target_compile_definitions(cuda_err_test_support PUBLIC CUDA_ERR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_include_directories(cuda_err_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(cuda_err_test_support PUBLIC cuda_err_util)
set_source_files_properties(run.cpp PROPERTIES
  COMPILE_DEFINITIONS CUDA_ERR_BINARY="${PROJECT_BINARY_DIR}/cuda-err")
