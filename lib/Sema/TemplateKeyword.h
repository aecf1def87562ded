//===- TemplateKeyword.h - A `template` that nvcc does not need -----------===//

#ifndef PTXLOWER_SEMA_TEMPLATEKEYWORD_H
#define PTXLOWER_SEMA_TEMPLATEKEYWORD_H

namespace clang {
class Sema;
class Token;
} // namespace clang

namespace ptxlower {

/// nvcc reads `Cast<T>::to<N>(x)` in a template as a call, where C++ demands
/// `Cast<T>::template to<N>(x)`. Gets every token that the parser is about to
/// get, and supplies the keyword where a comparison would make no sense.
void supplyTemplateKeyword(clang::Sema &S, const clang::Token &Seen,
                           const clang::Token &Previous);

} // namespace ptxlower

#endif // PTXLOWER_SEMA_TEMPLATEKEYWORD_H
