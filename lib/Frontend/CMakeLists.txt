ptxlower_add_objects(ptxlowerFrontend
  Attach.cpp
  Backend.cpp
  Classes.cpp
  EmissionOrder.cpp
  GeneratedModule.cpp
  HasBuiltin.cpp
  HeaderLookup.cpp
  HostSymbols.cpp
  LibrarySwitches.cpp
  LibraryTemplates.cpp
  PassErrors.cpp
  Prelude.cpp
  SourceConsumer.cpp)
target_precompile_headers(ptxlowerFrontend REUSE_FROM ptxlowerSema)
