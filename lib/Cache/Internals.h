//===- Internals.h - State that clang has no interface to -----------------===//

// Internals.cpp is compiled without access control. Nothing else is.

#ifndef PTXLOWER_CACHE_INTERNALS_H
#define PTXLOWER_CACHE_INTERNALS_H

#include "llvm/ADT/DenseMap.h"
#include <memory>
#include <string>
#include <vector>

namespace clang {
class CompilerInstance;
class DependencyCollector;
class DiagnosticsEngine;
class IdentifierInfo;
class LangOptions;
class MacroInfo;
class Preprocessor;
class Sema;
class SourceLocation;
class SourceManager;
} // namespace clang
namespace llvm {
class Triple;
} // namespace llvm

namespace ptxlower {

std::vector<std::shared_ptr<clang::DependencyCollector>> &
dependencyCollectors(clang::CompilerInstance &CI);

/// The stacks of `#pragma push_macro`.
llvm::DenseMap<clang::IdentifierInfo *, std::vector<clang::MacroInfo *>> &
pushedMacros(clang::Preprocessor &PP);

/// Repeats the `#pragma diagnostic push` that stands at \p Location.
void pushWarningStateAt(clang::DiagnosticsEngine &Diagnostics,
                        clang::SourceLocation Location);

void popWarningState(clang::DiagnosticsEngine &Diagnostics);

/// Clang reads each header of a chain on top of the warning state that the next
/// one ends with. So a layer is written to end with that of the command line,
/// and a compile resumes with the state at the end of the last layer's source.
void resetWarningState(clang::DiagnosticsEngine &Diagnostics);
void resumeWarningStateAt(clang::DiagnosticsEngine &Diagnostics,
                          clang::SourceLocation Location);

void undefineMacro(clang::Preprocessor &PP, clang::IdentifierInfo &Name);

/// Describes state that a chain of precompiled headers would lose, if \p S has
/// any.
const char *findUnsavedState(clang::Sema &S);

/// The flags that would give \p Options.
std::string spellLanguageOptions(const clang::LangOptions &Options,
                                 const llvm::Triple &Triple);

/// Lets \p SM compare locations from different precompiled headers.
void joinLoadedFiles(clang::SourceManager &SM);

} // namespace ptxlower

#endif // PTXLOWER_CACHE_INTERNALS_H
