if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# Each folder is compiled as one unit: the build is several times shorter, and the calls within a
# stage can be inlined. So even file-local names must be unique within a folder.
option(CMAKE_UNITY_BUILD "Compile each folder as one unit" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The stages also go into the shared library, which exports only the public API.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
# -O3 builds slower and runs no faster here.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Designated initializers leave fields at their defaults on purpose. Without fused multiply-adds,
# scores round alike on every processor.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
# A unit as large as a whole folder uses up GCC's allowance for inlining before its hot loops.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options($<$<CONFIG:Release>:--param=inline-unit-growth=200>)
endif()
if(CUDA_ERR_WERROR)
  add_compile_options(-Werror)
endif()
if(CUDA_ERR_SANITIZE)
  add_compile_options(-fsanitize=${CUDA_ERR_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${CUDA_ERR_SANITIZE})
endif()
