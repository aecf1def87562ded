ptxlower_add_objects(ptxlowerDriver
  Arguments.cpp
  CC1.cpp
  CacheEntry.cpp
  CompileIR.cpp
  CompileSource.cpp
  Compiler.cpp
  DiagnosticLog.cpp
  HeaderCache.cpp
  Input.cpp
  Instance.cpp
  Preamble.cpp
  PrecompiledHeader.cpp
  Pruning.cpp
  Recovery.cpp
  Toolkit.cpp)
target_precompile_headers(ptxlowerDriver REUSE_FROM ptxlowerSema)
target_link_libraries(ptxlowerDriver INTERFACE ${PTXLOWER_STATIC_LLVM})
