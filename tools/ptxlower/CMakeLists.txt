add_executable(ptxlowerTool CarryOut.cpp Command.cpp Main.cpp Nvcc.cpp Queries.cpp Run.cpp
  Sccache.cpp Timeline.cpp)
ptxlower_link_compiler(ptxlowerTool)
foreach(processor X86 AArch64)
  foreach(part CodeGen AsmParser Desc Info)
    target_link_libraries(ptxlowerTool PRIVATE LLVM${processor}${part})
  endforeach()
endforeach()
file(RELATIVE_PATH libdir_from_bindir ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
target_compile_definitions(ptxlowerTool PRIVATE PTXLOWER_LIBDIR_FROM_BINDIR="${libdir_from_bindir}")
# Relocating a position-independent LLVM would double the time of a compile.
target_link_options(ptxlowerTool PRIVATE -no-pie -static-libstdc++ -static-libgcc)
# Build systems may resolve a link to their compiler, so the file has nvcc's name.
set_target_properties(ptxlowerTool PROPERTIES OUTPUT_NAME ptxlower-nvcc EXPORT_NAME nvcc)
add_executable(ptxlower::nvcc ALIAS ptxlowerTool)

set(bin ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set(header ${PROJECT_BINARY_DIR}/include/ptxlower/builtins.cuh)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/ptxlower)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/ptxlower)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/tools/compare ${PROJECT_BINARY_DIR}/share/ptxlower/compare SYMBOLIC)
add_custom_command(TARGET ptxlowerTool POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E create_symlink ptxlower-nvcc ${bin}/ptxlower
  COMMAND ${CMAKE_COMMAND} -E create_symlink ptxlower-nvcc ${bin}/ptxlower-nvcc-step
  COMMAND ${bin}/ptxlower --print-declarations > ${header}
  BYPRODUCTS ${header} ${bin}/ptxlower
  VERBATIM)
