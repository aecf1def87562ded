ptxlower_add_objects(ptxlowerPluginEntry Plugin.cpp Repeat.cpp)
target_precompile_headers(ptxlowerPluginEntry REUSE_FROM ptxlowerSema)
add_library(ptxlowerPluginCode STATIC)
target_link_libraries(ptxlowerPluginCode PRIVATE ptxlowerPluginEntry ${PTXLOWER_CORE})

# The host provides LLVM. With weak references the plugin also loads into opt,
# which has no clang, and into other versions, where it explains the mismatch.
set(weak_archive ${CMAKE_CURRENT_BINARY_DIR}/libWeakPluginCode.a)
add_custom_command(OUTPUT ${weak_archive}
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-objcopy --wildcard
          --weaken-symbol=*llvm* --weaken-symbol=*clang*
          $<TARGET_FILE:ptxlowerPluginCode> ${weak_archive}
  DEPENDS ptxlowerPluginCode
  VERBATIM)

add_library(ptxlowerPlugin MODULE HostCheck.cpp ${weak_archive})
target_link_libraries(ptxlowerPlugin PRIVATE
  ptxlowerOptions "$<LINK_LIBRARY:WHOLE_ARCHIVE,${weak_archive}>" ${CMAKE_DL_LIBS})
ptxlower_export_only(ptxlowerPlugin ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(ptxlowerPlugin PROPERTIES PREFIX "" OUTPUT_NAME ptxlower EXPORT_NAME module)
