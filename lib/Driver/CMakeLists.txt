ptxlower_add_objects(ptxlowerDriver
  Arguments.cpp
  CC1.cpp
  CompileIR.cpp
  CompileSource.cpp
  Compiler.cpp
  DiagnosticLog.cpp
  Input.cpp
  Instance.cpp
  Recovery.cpp
  RuntimeDialect.cpp
  Toolkit.cpp)
target_precompile_headers(ptxlowerDriver REUSE_FROM ptxlowerSema)
target_link_libraries(ptxlowerDriver INTERFACE ${PTXLOWER_STATIC_LLVM})

add_library(ptxlowerCompiler SHARED)
ptxlower_embed_compiler(ptxlowerCompiler ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_compile_features(ptxlowerCompiler INTERFACE cxx_std_17)
target_include_directories(ptxlowerCompiler INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(ptxlowerCompiler PROPERTIES
  OUTPUT_NAME ptxlower EXPORT_NAME compiler SOVERSION ${PROJECT_VERSION_MAJOR})
add_library(ptxlower::compiler ALIAS ptxlowerCompiler)
