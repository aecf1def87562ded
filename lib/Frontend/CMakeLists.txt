ptxlower_add_objects(ptxlowerFrontend
  Attach.cpp
  Classes.cpp
  EmissionOrder.cpp
  GeneratedModule.cpp
  HasBuiltin.cpp
  HostSymbols.cpp
  LibrarySwitches.cpp
  PassErrors.cpp
  Prelude.cpp)
target_precompile_headers(ptxlowerFrontend REUSE_FROM ptxlowerSema)
