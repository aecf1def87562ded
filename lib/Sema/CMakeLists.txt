ptxlower_add_objects(ptxlowerSema
  AsmRegisters.cpp
  AtomicScopes.cpp
  CastAlignment.cpp
  CheckCall.cpp
  Declarations.cpp
  LibraryTemplates.cpp
  SharedVariables.cpp
  ShortPointers.cpp
  Walker.cpp)
target_precompile_headers(ptxlowerSema PRIVATE
  <clang/Frontend/CompilerInstance.h> <clang/Lex/Preprocessor.h>
  <clang/Sema/Sema.h>)
