file(GLOB_RECURSE sources ${PTXLOWER_WATCH_FOLDERS} *.cpp)
ptxlower_add_objects(ptxlowerDialect ${sources})
target_precompile_headers(ptxlowerDialect REUSE_FROM ptxlowerSema)
set_source_files_properties(SavedTokens.cpp Sema/Conversions.cpp Sema/Layouts.cpp PROPERTIES
  COMPILE_OPTIONS -fno-access-control SKIP_PRECOMPILE_HEADERS ON)
