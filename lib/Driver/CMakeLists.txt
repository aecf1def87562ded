set(clang_headers ${LLVM_LIBRARY_DIR}/clang/${PTXLOWER_LLVM_MAJOR}/include)
file(GLOB names RELATIVE ${clang_headers} ${clang_headers}/*.h)
# These are for other processors and languages. omp.h must be the host compiler's.
set(others __clang_hip __clang_spirv altivec amdgpu andes arm_cde arm_mve hexagon hlsl htm hvx larch
           lasx lsx msa omp opencl riscv s390 sifive spirv vecintrin velintrin wasm)
list(JOIN others | others)
list(FILTER names EXCLUDE REGEX "^(${others})")
file(GLOB_RECURSE wrappers RELATIVE ${clang_headers} ${clang_headers}/cuda_wrappers/*)
list(APPEND names ${wrappers})
list(TRANSFORM names PREPEND ${clang_headers}/ OUTPUT_VARIABLE paths)
set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)
add_custom_command(OUTPUT ClangHeaders.inc
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=ClangHeaders.inc -DFOLDER=${clang_headers} "-DNAMES=${names}" -P ${script}
  DEPENDS ${paths} ${script}
  VERBATIM)

file(GLOB_RECURSE sources ${PTXLOWER_WATCH_FOLDERS} *.cpp)
ptxlower_add_objects(ptxlowerDriver ${sources} ClangHeaders.inc)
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
