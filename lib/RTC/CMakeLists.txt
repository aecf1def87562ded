# The compile is done inside the C++ library, and libnvrtc.so has only the functions of the API.
ptxlower_add_objects(ptxlowerPrograms NvidiaLibrary.cpp Program.cpp Reports.cpp)
target_include_directories(ptxlowerPrograms PRIVATE
  $<TARGET_PROPERTY:ptxlowerOptionTable,INTERFACE_INCLUDE_DIRECTORIES>)
add_dependencies(ptxlowerPrograms ptxlowerOptionTable)
target_link_libraries(ptxlowerCompiler PRIVATE ptxlowerPrograms)

# In a folder of its own, so that it never shadows NVIDIA's by accident.
add_library(ptxlowerRTC SHARED API.cpp)
target_link_libraries(ptxlowerRTC PRIVATE ptxlowerCompiler ptxlowerBasic LLVMSupport)
target_link_options(ptxlowerRTC PRIVATE LINKER:--no-undefined,-z,nodelete)
ptxlower_export_only(ptxlowerRTC ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(ptxlowerRTC PROPERTIES OUTPUT_NAME nvrtc SOVERSION 13
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/../..
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/ptxlower/nvrtc)
