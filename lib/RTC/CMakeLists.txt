# In a folder of its own, so that it never shadows NVIDIA's by accident.
add_library(ptxlowerRTC SHARED API.cpp Options.cpp Program.cpp)
ptxlower_embed_compiler(ptxlowerRTC ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# The API is C, and clients often bring an older C++ library of their own.
target_link_options(ptxlowerRTC PRIVATE -static-libstdc++)
set_target_properties(ptxlowerRTC PROPERTIES OUTPUT_NAME nvrtc SOVERSION 13
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/ptxlower/nvrtc)
