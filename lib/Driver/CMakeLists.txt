set(clang_headers ${LLVM_LIBRARY_DIR}/clang/${PTXLOWER_LLVM_MAJOR}/include)
set(patterns __clang_cuda_*.h cuda_wrappers/* __float_*.h __stdarg_*.h __stddef_*.h float.h
             inttypes.h limits.h stdalign.h stdarg.h stdbool.h stddef.h stdint.h)
list(TRANSFORM patterns PREPEND ${clang_headers}/)
file(GLOB_RECURSE names RELATIVE ${clang_headers} ${patterns})
list(TRANSFORM names PREPEND ${clang_headers}/ OUTPUT_VARIABLE paths)
set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)
add_custom_command(OUTPUT ClangHeaders.inc
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=ClangHeaders.inc -DFOLDER=${clang_headers} "-DNAMES=${names}" -P ${script}
  DEPENDS ${paths} ${script}
  VERBATIM)

ptxlower_add_objects(ptxlowerDriver
  Assembler.cpp
  CC1.cpp
  ../Support/Capture.cpp
  ClangHeaders.cpp
  ClangHeaders.inc
  CompileIR.cpp
  CompileSource.cpp
  Compiler.cpp
  DiagnosticLog.cpp
  Input.cpp
  Instance.cpp
  Job.cpp
  LLVMOptions.cpp
  ../Support/Recovery.cpp
  Runner.cpp
  RuntimeDialect.cpp
  RuntimeLog.cpp)
target_include_directories(ptxlowerDriver PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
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
