//===- LambdaTraits.h - nvcc's traits for extended lambdas ----------------===//

#ifndef PTXLOWER_SEMA_LAMBDATRAITS_H
#define PTXLOWER_SEMA_LAMBDATRAITS_H

namespace clang {
class Sema;
class TagDecl;
} // namespace clang

namespace ptxlower {

/// If \p Instantiated is the embedded headers' __ptxlower_closure<T>, gives its
/// enumerators the values that they have for T.
void answerLambdaTraits(clang::Sema &S, clang::TagDecl &Instantiated);

} // namespace ptxlower

#endif // PTXLOWER_SEMA_LAMBDATRAITS_H
