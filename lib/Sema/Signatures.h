//===- Signatures.h - Calls in the signatures of templates ----------------===//

#ifndef PTXLOWER_SEMA_SIGNATURES_H
#define PTXLOWER_SEMA_SIGNATURES_H

namespace clang {
class Sema;
} // namespace clang

namespace ptxlower {

/// From now on, a call in a function template's signature finds the functions
/// of both sides.
void ignoreSpacesInSignatures(clang::Sema &S);

} // namespace ptxlower

#endif // PTXLOWER_SEMA_SIGNATURES_H
