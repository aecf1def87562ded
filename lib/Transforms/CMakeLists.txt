file(GLOB sources CONFIGURE_DEPENDS *.cpp)
ptxlower_add_objects(ptxlowerTransforms ${sources})
target_precompile_headers(ptxlowerTransforms REUSE_FROM ptxlowerCodeGen)
