set(records ${PROJECT_SOURCE_DIR}/include/Builtins)
add_custom_command(OUTPUT Table.inc
  COMMAND ptxlower-tblgen -I ${records} ${records}/Builtins.td
          -o ${CMAKE_CURRENT_BINARY_DIR}/Table.inc -d Table.inc.d
  DEPENDS ptxlower-tblgen ${records}/Builtins.td
  DEPFILE Table.inc.d
  VERBATIM)

ptxlower_add_objects(ptxlowerBuiltins
  Describe.cpp EditorHeader.cpp Legality.cpp Reference.cpp Table.cpp Table.inc)
target_include_directories(ptxlowerBuiltins PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
