# The simulator, and the two libraries that stand in for CUDA's. It is for tests,
# and is not installed.
find_path(PTXSIM_CUDA_INCLUDE cuda_runtime_api.h HINTS ENV CUDA_HOME PATHS /usr/local/cuda
  PATH_SUFFIXES include NO_CMAKE_SYSTEM_PATH)
if(NOT PTXSIM_CUDA_INCLUDE)
  message(STATUS "The simulator is left out, since it needs the CUDA toolkit's headers")
  return()
endif()
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/ptxsim)

file(GLOB sources CONFIGURE_DEPENDS *.cpp Instructions/*.cpp)
add_library(ptxsim SHARED ${sources} API/Device.cpp)
target_compile_features(ptxsim PUBLIC cxx_std_17)
target_compile_definitions(ptxsim PUBLIC NDEBUG)
# A fault unwinds to the call of the API. Arithmetic must not be fused unasked.
target_compile_options(ptxsim PUBLIC -Wall -Wextra -Werror -O2 -fno-rtti -ffp-contract=off
  -fno-semantic-interposition)
target_include_directories(ptxsim PUBLIC .)
target_include_directories(ptxsim SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS} ${PTXSIM_CUDA_INCLUDE})
target_precompile_headers(ptxsim PRIVATE <llvm/ADT/APFloat.h> <llvm/ADT/StringExtras.h>
  <llvm/ADT/StringMap.h> <deque> <functional> <list> <map>)
target_link_libraries(ptxsim PRIVATE LLVMSupport)
target_link_options(ptxsim PRIVATE LINKER:--exclude-libs,ALL)

# Builds lib<name>.so.<version> from the sources, with a function that fails for each
# other one that `header` declares or renames.
function(add_stand_in name version header prefix)
  file(READ ${PTXSIM_CUDA_INCLUDE}/${header} text)
  string(REGEX MATCHALL "(API[ \n]+${prefix}[A-Za-z0-9_]+ *\\(|${prefix}[A-Za-z0-9]+_v[0-9])" functions "${text}")
  list(TRANSFORM functions REPLACE "^API[ \n]+| *\\($" "")
  list(REMOVE_DUPLICATES functions)
  list(TRANSFORM functions REPLACE ".+" "FUNCTION(\\0)\n")
  list(JOIN functions "" functions)
  file(CONFIGURE OUTPUT ${name}.inc CONTENT "${functions}")
  # Programs ask for the runtime's symbols by version, and for the driver's without one.
  file(CONFIGURE OUTPUT ${name}.map CONTENT "lib${name}.so.${version} { global: cu*; __cuda*; local: *; };")

  add_library(ptxsim-${name} SHARED API/Unsupported.cpp ${ARGN})
  target_compile_definitions(ptxsim-${name} PRIVATE
    PTXSIM_FUNCTIONS="${CMAKE_CURRENT_BINARY_DIR}/${name}.inc")
  target_link_libraries(ptxsim-${name} PRIVATE ptxsim LLVMSupport)
  target_link_options(ptxsim-${name} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/${name}.map)
  set_target_properties(ptxsim-${name} PROPERTIES OUTPUT_NAME ${name} SOVERSION ${version}
    BUILD_RPATH_USE_ORIGIN ON)
endfunction()

add_stand_in(cuda 1 cuda.h cu API/Driver.cpp)
add_stand_in(cudart 13 cuda_runtime_api.h cuda API/Arrays.cpp API/Registration.cpp API/Runtime.cpp)
