//===- Syntax.h - nvcc's syntax, put into clang's -------------------------===//

#ifndef PTXLOWER_SEMA_SYNTAX_H
#define PTXLOWER_SEMA_SYNTAX_H

#include "clang/Lex/Token.h"

namespace clang {
class Sema;
} // namespace clang

namespace ptxlower {

struct RecentTokens {
  clang::Token Last = {};
  clang::Token BeforeLast = {};
};

/// Each of these gets the token that the parser is about to get. It may change
/// that token, read ahead, and put others after it.
using Rewriter = void(clang::Sema &S, clang::Token &Seen,
                      const RecentTokens &Recent);

Rewriter rewriteUnrollPragma;
Rewriter splitMacroSuffix;
Rewriter rewriteLaunch;
Rewriter rewriteAssembly;
Rewriter dropDeviceBeforeShared;
Rewriter retypeBuiltinVariable;
Rewriter supplyInstantiationSpaces;
Rewriter supplyTemplateKeyword;
Rewriter dropTemplateKeyword;

/// The first may put any token in the place of the one seen.
constexpr Rewriter *Rewriters[] = {
    rewriteUnrollPragma,   splitMacroSuffix,       rewriteLaunch,
    rewriteAssembly,       dropDeviceBeforeShared, retypeBuiltinVariable,
    supplyTemplateKeyword, dropTemplateKeyword,    supplyInstantiationSpaces};

} // namespace ptxlower

#endif // PTXLOWER_SEMA_SYNTAX_H
