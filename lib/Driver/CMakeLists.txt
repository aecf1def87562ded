ptxlower_add_objects(ptxlowerDriver
  Assemble.cpp
  CC1.cpp
  Capture.cpp
  CompileIR.cpp
  CompileSource.cpp
  Compiler.cpp
  DiagnosticLog.cpp
  Input.cpp
  Instance.cpp
  Job.cpp
  LLVMOptions.cpp
  Recovery.cpp
  Runner.cpp
  RuntimeDialect.cpp)
target_precompile_headers(ptxlowerDriver REUSE_FROM ptxlowerSema)
target_link_libraries(ptxlowerDriver INTERFACE ${PTXLOWER_STATIC_LLVM})

# Its copy of LLVM is hidden, so the process may have another. A thread may still be
# compiling when it is closed, so it is never unloaded.
add_library(ptxlowerCompiler SHARED)
ptxlower_link_compiler(ptxlowerCompiler)
target_link_options(ptxlowerCompiler PRIVATE LINKER:--no-undefined,-z,nodelete)
ptxlower_export_only(ptxlowerCompiler ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_compile_features(ptxlowerCompiler INTERFACE cxx_std_17)
target_include_directories(ptxlowerCompiler INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(ptxlowerCompiler PROPERTIES
  OUTPUT_NAME ptxlower EXPORT_NAME compiler SOVERSION ${PROJECT_VERSION_MAJOR})
add_library(ptxlower::compiler ALIAS ptxlowerCompiler)
