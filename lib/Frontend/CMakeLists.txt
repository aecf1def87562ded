ptxlower_add_objects(ptxlowerFrontend
  Attach.cpp
  Backend.cpp
  Classes.cpp
  ConstantCalls.cpp
  DeviceBodies.cpp
  EmissionOrder.cpp
  GCCNames.cpp
  GeneratedModule.cpp
  HasBuiltin.cpp
  HeaderLookup.cpp
  HostSymbols.cpp
  KernelsLast.cpp
  LibrarySwitches.cpp
  LibraryTemplates.cpp
  LongDouble.cpp
  OtherSide.cpp
  OwnSpelling.cpp
  PassErrors.cpp
  Prelude.cpp
  SourceConsumer.cpp)
target_precompile_headers(ptxlowerFrontend REUSE_FROM ptxlowerSema)
set_source_files_properties(GCCNames.cpp OwnSpelling.cpp PROPERTIES
  COMPILE_OPTIONS -fno-access-control SKIP_PRECOMPILE_HEADERS ON)
