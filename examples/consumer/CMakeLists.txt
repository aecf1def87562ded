# Uses ptxlower in its three ways. Configure with
#   cmake -B build -DCMAKE_CUDA_COMPILER=clang++-22 -DCMAKE_PREFIX_PATH=<install>
# or, to fetch and build it, with -DPTXLOWER_GIT_URL=<url> in place of the last.
cmake_minimum_required(VERSION 3.25)
set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "")
# CMake 3.25 tries clang out on sm_52, which CUDA 13 no longer has.
set(CMAKE_CUDA_COMPILER_ID_TEST_FLAGS_FIRST --cuda-gpu-arch=sm_90)
project(consumer LANGUAGES CXX CUDA)

if(PTXLOWER_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(ptxlower GIT_REPOSITORY ${PTXLOWER_GIT_URL} GIT_TAG HEAD)
  FetchContent_MakeAvailable(ptxlower)
else()
  find_package(ptxlower REQUIRED)
endif()

# A program whose CUDA sources clang compiles with the plugin.
add_executable(count count.cu)
target_link_libraries(count PRIVATE ptxlower::plugin)

# PTX, made at build time.
ptxlower_add_ptx(kernels SOURCES count.cu ARCHITECTURE sm_90)

# PTX, made at run time.
add_executable(jit jit.cpp)
target_link_libraries(jit PRIVATE ptxlower::compiler)
