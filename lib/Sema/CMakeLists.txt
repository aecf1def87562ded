ptxlower_add_objects(ptxlowerSema
  AtomicScopes.cpp
  BuiltinVariables.cpp
  CastAlignment.cpp
  CheckCall.cpp
  ConstantTables.cpp
  Declarations.cpp
  ExecutionSpaces.cpp
  FaultyTemplates.cpp
  HostWarnings.cpp
  InlineAssembly.cpp
  Instantiations.cpp
  Launches.cpp
  LibraryTemplates.cpp
  MacroSuffixes.cpp
  PackedAtomics.cpp
  RestrictLocals.cpp
  SharedVariables.cpp
  ShortPointers.cpp
  Signatures.cpp
  TemplateKeyword.cpp
  UnrollPragmas.cpp
  Walker.cpp)
target_precompile_headers(ptxlowerSema PRIVATE
  <clang/Frontend/CompilerInstance.h> <clang/Lex/Preprocessor.h>
  <clang/Sema/Sema.h>)
