file(GLOB sources ${PTXLOWER_WATCH_FOLDERS} *.cpp)
ptxlower_add_objects(ptxlowerTransforms ${sources})
target_precompile_headers(ptxlowerTransforms REUSE_FROM ptxlowerCodeGen)
