ptxlower_add_objects(ptxlowerCache
  Builder.cpp
  Demand.cpp
  Dependency.cpp
  Directives.cpp
  Finder.cpp
  Flags.cpp
  HeaderCache.cpp
  Index.cpp
  Inputs.cpp
  Internals.cpp
  Layer.cpp
  LayerSource.cpp
  Loader.cpp
  Modules.cpp
  Nested.cpp
  Outline.cpp
  Outliner.cpp
  Preamble.cpp
  Pruning.cpp
  Replay.cpp
  ResultCache.cpp
  SearchPath.cpp
  Store.cpp
  Trial.cpp
  Watcher.cpp)
target_precompile_headers(ptxlowerCache REUSE_FROM ptxlowerSema)
set_source_files_properties(Internals.cpp PROPERTIES
  COMPILE_OPTIONS -fno-access-control SKIP_PRECOMPILE_HEADERS ON)
