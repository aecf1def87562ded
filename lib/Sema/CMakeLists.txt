ptxlower_add_objects(ptxlowerSema
  AtomicScopes.cpp CheckCall.cpp Checks.cpp Declarations.cpp ShortPointers.cpp Walker.cpp)
target_precompile_headers(ptxlowerSema PRIVATE
  <clang/Frontend/CompilerInstance.h> <clang/Lex/Preprocessor.h>
  <clang/Sema/Sema.h>)
