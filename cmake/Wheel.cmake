# The contents of the wheel. The program itself lies in the environment's bin/, since starting
# Python would take longer than a small compile.
add_executable(ptxlowerAlias ${PROJECT_SOURCE_DIR}/tools/ptxlower/Alias.cpp)
target_link_libraries(ptxlowerAlias PRIVATE ptxlowerOptions)
target_link_options(ptxlowerAlias PRIVATE -static-libstdc++ -static-libgcc -s)

install(TARGETS ptxlowerTool DESTINATION ${SKBUILD_SCRIPTS_DIR})
foreach(name ptxlower ptxlower-nvcc-step)
  install(PROGRAMS $<TARGET_FILE:ptxlowerAlias> DESTINATION ${SKBUILD_SCRIPTS_DIR} RENAME ${name})
endforeach()
install(DIRECTORY tools/compare DESTINATION ${SKBUILD_DATA_DIR}/share/ptxlower PATTERN __pycache__ EXCLUDE)
install(TARGETS ptxlowerCompiler LIBRARY DESTINATION ptxlower/lib NAMELINK_SKIP)
install(TARGETS ${PTXLOWER_RTC} LIBRARY DESTINATION ptxlower/lib/ptxlower/nvrtc NAMELINK_SKIP)
