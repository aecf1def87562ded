# In a folder of its own, so that it never shadows NVIDIA's by accident.
add_library(ptxlowerRTC SHARED API.cpp NvidiaLibrary.cpp Program.cpp Reports.cpp
  ../Driver/Assembler.cpp)
# It reads options and runs ptxas by itself, and leaves the compile to the C++ library.
target_link_libraries(ptxlowerRTC PRIVATE ptxlowerCompiler ptxlowerOptionTable
  ptxlowerBasic ${PTXLOWER_CLANG_Options} LLVMOption)
target_link_options(ptxlowerRTC PRIVATE LINKER:--no-undefined,-z,nodelete)
ptxlower_export_only(ptxlowerRTC ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(ptxlowerRTC PROPERTIES OUTPUT_NAME nvrtc SOVERSION 13
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/../..
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/ptxlower/nvrtc)
