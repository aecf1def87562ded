//===- BuiltinVariables.cpp - A program's own threadIdx -------------------===//

// Libraries declare the built-in variables for the host, with nvcc's types.
//
//   extern const uint3 threadIdx;
// =>
//   extern const __cuda_builtin_threadIdx_t threadIdx;

#include "Dialect/Lex/Tokens.h"
#include "Dialect/Rules.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace ptxlower {

void retypeBuiltinVariable(RuleContext &C, Token &Seen) {
  Sema &S = C.S;
  if (C.BeforeLast.isNot(tok::kw_extern) || C.Last.isNot(tok::kw_const) ||
      (!isWord(Seen, "dim3") && !isWord(Seen, "uint3")))
    return;
  Token Name = takeToken(S.PP);
  enterTokens(S.PP, Name);
  for (StringRef Builtin : {"threadIdx", "blockIdx", "blockDim", "gridDim"})
    if (isWord(Name, Builtin) && !S.CurContext->isNamespace())
      Seen = word(S.PP, ("__cuda_builtin_" + Builtin + "_t").str(),
                  Seen.getLocation());
}

} // namespace ptxlower
