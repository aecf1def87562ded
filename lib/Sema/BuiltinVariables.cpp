//===- BuiltinVariables.cpp - A program's own threadIdx -------------------===//

// Libraries declare the built-in variables for the host, with nvcc's types.
//
//   extern const uint3 threadIdx;
// =>
//   extern const __cuda_builtin_threadIdx_t threadIdx;

#include "Sema/Syntax.h"
#include "Sema/Tokens.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace ptxlower {

void retypeBuiltinVariable(Sema &S, Token &Seen, const RecentTokens &Recent) {
  if (Recent.BeforeLast.isNot(tok::kw_extern) ||
      Recent.Last.isNot(tok::kw_const) ||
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
