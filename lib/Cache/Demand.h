//===- Demand.h - What host code asks of the device's compile -------------===//

// This is all that the body of a host function can change in the PTX, unless it
// declares a type or a variable that device code is instantiated for.

#ifndef PTXLOWER_CACHE_DEMAND_H
#define PTXLOWER_CACHE_DEMAND_H

#include "Frontend/EmissionOrder.h"
#include "llvm/ADT/StringSet.h"

namespace ptxlower {

class Demand {
public:
  /// Instantiating a class can define a function that has nothing to do with
  /// it.
  void addFriendsOf(const clang::TagDecl &Complete);
  void add(clang::ASTContext &AST, const EmissionQueue &Queue,
           llvm::ArrayRef<const clang::NamedDecl *> Postponed);

  std::string fingerprint() const;
  /// Among these are the functions whose local declarations device code has.
  llvm::StringSet<> identifiers() const;

private:
  std::string Symbols;
};

} // namespace ptxlower

#endif // PTXLOWER_CACHE_DEMAND_H
