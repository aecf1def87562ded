add_custom_command(OUTPUT Options.inc
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen -gen-opt-parser-defs -I ${LLVM_INCLUDE_DIR}
          ${CMAKE_CURRENT_SOURCE_DIR}/Options.td -o ${CMAKE_CURRENT_BINARY_DIR}/Options.inc
  DEPENDS Options.td
  VERBATIM)

ptxlower_add_objects(ptxlowerOptionTable
  Architecture.cpp Help.cpp Lists.cpp Options.inc Parser.cpp Reader.cpp Settings.cpp Table.cpp)
target_include_directories(ptxlowerOptionTable PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
