add_executable(ptxlowerTool Build.cpp Main.cpp Queries.cpp)
ptxlower_link_compiler(ptxlowerTool)
# Relocating a position-independent LLVM would double the time of a compile.
target_link_options(ptxlowerTool PRIVATE -no-pie -static-libstdc++ -static-libgcc)
set_target_properties(ptxlowerTool PROPERTIES OUTPUT_NAME ptxlower EXPORT_NAME driver)
add_executable(ptxlower::driver ALIAS ptxlowerTool)

set(header ${PROJECT_BINARY_DIR}/include/ptxlower/builtins.cuh)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/ptxlower)
add_custom_command(TARGET ptxlowerTool POST_BUILD
  COMMAND ptxlowerTool --print-declarations > ${header}
  BYPRODUCTS ${header}
  VERBATIM)
