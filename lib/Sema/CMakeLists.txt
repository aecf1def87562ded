ptxlower_add_objects(ptxlowerSema
  AsmRegisters.cpp
  AtomicScopes.cpp
  CastAlignment.cpp
  CheckCall.cpp
  Declarations.cpp
  SharedVariables.cpp
  ShortPointers.cpp
  Walker.cpp)
target_precompile_headers(ptxlowerSema PRIVATE
  <clang/Frontend/CompilerInstance.h> <clang/Sema/Sema.h>)
