# The compile is done inside the C++ library, and libnvrtc.so has only the functions of the API.
ptxlower_add_objects(ptxlowerPrograms NvidiaLibrary.cpp Program.cpp Reports.cpp)
target_include_directories(ptxlowerPrograms PRIVATE
  $<TARGET_PROPERTY:ptxlowerOptionTable,INTERFACE_INCLUDE_DIRECTORIES>)
add_dependencies(ptxlowerPrograms ptxlowerOptionTable)
target_link_libraries(ptxlowerCompiler PRIVATE ptxlowerPrograms)

# In a folder of its own, so that it never shadows NVIDIA's by accident. Its name and the version
# of its symbols have CUDA's major version, so there is one library for each.
ptxlower_add_objects(ptxlowerAPI API.cpp)
file(STRINGS ../Basic/Releases.def majors REGEX "^RELEASE")
list(TRANSFORM majors REPLACE "^RELEASE.(..).*" "\\1")
list(REMOVE_DUPLICATES majors)
list(GET majors -1 newest)
foreach(major IN LISTS majors)
  set(target ptxlowerRTC${major})
  add_library(${target} SHARED)
  target_link_libraries(${target} PRIVATE ptxlowerAPI ptxlowerCompiler ptxlowerBasic LLVMSupport)
  target_link_options(${target} PRIVATE LINKER:--no-undefined,-z,nodelete)
  configure_file(exports.map.in exports${major}.map)
  ptxlower_export_only(${target} ${CMAKE_CURRENT_BINARY_DIR}/exports${major}.map)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME nvrtc
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/../..
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/ptxlower/nvrtc)
  # Only the newest has the link libnvrtc.so.
  if(major EQUAL newest)
    set_target_properties(${target} PROPERTIES SOVERSION ${major})
  else()
    set_target_properties(${target} PROPERTIES SUFFIX .so.${major})
  endif()
  set_property(GLOBAL APPEND PROPERTY PTXLOWER_RTC ${target})
endforeach()
