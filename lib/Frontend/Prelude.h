//===- Prelude.h - Adds the embedded headers to clang's wrapper -----------===//

#ifndef PTXLOWER_FRONTEND_PRELUDE_H
#define PTXLOWER_FRONTEND_PRELUDE_H

#include "clang/Lex/Pragma.h"

namespace clang {
class LangOptions;
} // namespace clang
namespace llvm {
class Triple;
} // namespace llvm

namespace ptxlower {

/// The header that clang includes before any CUDA source.
constexpr llvm::StringLiteral CUDAWrapper = "__clang_cuda_runtime_wrapper.h";

/// In the predefines, what follows this line comes from flags.
constexpr llvm::StringLiteral CommandLineMarker = "# 1 \"<command line>\" 1\n";

bool compilesCUDA(const clang::LangOptions &Language,
                  const llvm::Triple &Triple);

/// Defines ptxlower's macros and makes the toolkit's CCCL headers visible.
void preparePreprocessor(clang::Preprocessor &PP);

/// Has \p Text read next, as if the directive that just ended had included it.
void enterText(clang::Preprocessor &PP, llvm::StringRef Text,
               clang::SourceLocation From);

// With -E or -M, clang runs no plugin action; pragma handlers are all that it
// takes from a plugin. These two stand in for clang's own, and also enter the
// embedded headers at three such pragmas of its CUDA wrapper.

struct PushMacroHook : clang::PragmaHandler {
  PushMacroHook() : PragmaHandler("push_macro") {}
  void HandlePragma(clang::Preprocessor &PP, clang::PragmaIntroducer,
                    clang::Token &Name) override;
};

struct PopMacroHook : clang::PragmaHandler {
  PopMacroHook() : PragmaHandler("pop_macro") {}
  void HandlePragma(clang::Preprocessor &PP, clang::PragmaIntroducer,
                    clang::Token &Name) override;
};

/// Makes the macros of the command line take effect after the CUDA wrapper, but
/// for those that are meant to configure it.
void hideMacrosFromPrelude(
    clang::Preprocessor &PP,
    llvm::function_ref<bool(llvm::StringRef)> Configures);

/// Does nothing where the plugin has registered them.
void installPragmaHooks(clang::Preprocessor &PP);

} // namespace ptxlower

#endif // PTXLOWER_FRONTEND_PRELUDE_H
