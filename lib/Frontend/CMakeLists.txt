ptxlower_add_objects(ptxlowerFrontend
  Attach.cpp
  EmissionOrder.cpp
  HasBuiltin.cpp
  LibrarySwitches.cpp
  PassErrors.cpp
  Prelude.cpp)
target_precompile_headers(ptxlowerFrontend REUSE_FROM ptxlowerSema)
