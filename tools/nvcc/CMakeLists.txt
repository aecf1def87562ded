add_executable(ptxlowerNvcc
  Compilers.cpp Execute.cpp Main.cpp MergeSides.cpp Plan.cpp Request.cpp Sccache.cpp Targets.cpp
  Toolchain.cpp)
target_link_libraries(ptxlowerNvcc PRIVATE
  ptxlowerOptionTable ptxlowerBasic ${PTXLOWER_CLANG_Options} LLVMOption LLVMTargetParser)
target_link_options(ptxlowerNvcc PRIVATE -no-pie)
# ccache knows a compiler by the time and size of its file.
set_target_properties(ptxlowerNvcc PROPERTIES
  OUTPUT_NAME ptxlower-nvcc EXPORT_NAME nvcc LINK_DEPENDS $<TARGET_FILE:ptxlowerPlugin>)
add_executable(ptxlower::nvcc ALIAS ptxlowerNvcc)
add_custom_command(TARGET ptxlowerNvcc POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E create_symlink ptxlower-nvcc $<TARGET_FILE:ptxlowerNvcc>-step
  VERBATIM)

set(adapter ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/ptxlower/gomp.bc)
add_custom_command(OUTPUT ${adapter}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/ptxlower
  COMMAND ${PTXLOWER_CLANG} -std=c++17 -O2 -fPIC -Wall -Wextra -Werror -emit-llvm -c GOMP.cpp -o ${adapter}
  DEPENDS GOMP.cpp
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  VERBATIM)
add_custom_target(ptxlowerOpenMPAdapter DEPENDS ${adapter})
add_dependencies(ptxlowerNvcc ptxlowerPlugin ptxlowerOpenMPAdapter)
