add_executable(ptxlowerTool Build.cpp Main.cpp Queries.cpp)
ptxlower_link_compiler(ptxlowerTool)
file(RELATIVE_PATH libdir_from_bindir
  ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
target_compile_definitions(ptxlowerTool PRIVATE
  PTXLOWER_LIBDIR_FROM_BINDIR="${libdir_from_bindir}")
# Relocating a position-independent LLVM would double the time of a compile.
target_link_options(ptxlowerTool PRIVATE -no-pie -static-libstdc++ -static-libgcc)
set_target_properties(ptxlowerTool PROPERTIES OUTPUT_NAME ptxlower EXPORT_NAME driver)
add_executable(ptxlower::driver ALIAS ptxlowerTool)
