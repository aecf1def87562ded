cmake_minimum_required(VERSION 3.25)
# pip would take Python's own compiler, and clang 22 is there whenever its libraries are.
if(SKBUILD AND NOT DEFINED ENV{CXX})
  find_program(CMAKE_CXX_COMPILER clang++-22)
endif()
project(ptxlower VERSION 0.2.0 LANGUAGES C CXX
  DESCRIPTION "Exact, fast lowering of NVPTX builtins for clang")

option(PTXLOWER_BUILD_TESTS "Set up the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(PTXLOWER_PORTABLE "Need no library at run time but the C library and zlib" OFF)
option(PTXLOWER_ENABLE_ASSERTIONS "Check invariants, and verify the IR after each pass" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(GNUInstallDirs)
include(cmake/FindLLVM22.cmake)
include(cmake/Options.cmake)

# What the plugin and the driver share.
set(PTXLOWER_CORE ptxlowerBasic ptxlowerBuiltins ptxlowerOptionTable ptxlowerCodeGen ptxlowerTransforms
                  ptxlowerPipeline ptxlowerSema ptxlowerDialect ptxlowerFrontend
                  ptxlowerHeaders ptxlowerCache)

add_subdirectory(tools/tblgen)
add_subdirectory(lib)
add_subdirectory(tools/ptxlower)
get_property(PTXLOWER_RTC GLOBAL PROPERTY PTXLOWER_RTC)
if(SKBUILD)
  include(cmake/Wheel.cmake)
  return()
endif()
add_subdirectory(tools/plugin)
include(cmake/ptxlowerUse.cmake)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
endif()
if(PTXLOWER_BUILD_TESTS)
  add_subdirectory(utils/ptxsim)
  add_subdirectory(test)
endif()
