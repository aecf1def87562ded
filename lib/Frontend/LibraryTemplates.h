//===- LibraryTemplates.h - Instantiations that no program can change -----===//

#ifndef PTXLOWER_FRONTEND_LIBRARYTEMPLATES_H
#define PTXLOWER_FRONTEND_LIBRARYTEMPLATES_H

namespace clang {
class Decl;
} // namespace clang

namespace ptxlower {

/// Whether \p D is implicitly instantiated from the standard library or the
/// toolkit, for their own types and built-in ones alone. A program may not add
/// overloads to those namespaces, nor specialize for such types, so \p D is the
/// same wherever it is instantiated.
bool isLibraryInstantiation(const clang::Decl &D);

/// The same, for a declaration that need not be an instantiation.
bool belongsToLibrary(const clang::Decl &D);

/// Whether the program breaks that rule in \p D, with a function in a library's
/// namespace that such an instantiation could call.
bool overloadsLibraryFunction(const clang::Decl &D);

} // namespace ptxlower

#endif // PTXLOWER_FRONTEND_LIBRARYTEMPLATES_H
