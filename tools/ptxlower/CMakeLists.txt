add_executable(ptxlowerTool Build.cpp Main.cpp Queries.cpp)
ptxlower_link_compiler(ptxlowerTool)
# Relocating a position-independent LLVM would double the time of a compile.
target_link_options(ptxlowerTool PRIVATE -no-pie -static-libstdc++ -static-libgcc)
set_target_properties(ptxlowerTool PROPERTIES OUTPUT_NAME ptxlower EXPORT_NAME driver)
add_executable(ptxlower::driver ALIAS ptxlowerTool)
