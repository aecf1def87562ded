//===- Demand.cpp - What host code asks of the device's compile -----------===//

#include "Cache/Demand.h"
#include "Cache/Bytes.h"
#include "Dialect/Sema/Variables.h"
#include "Frontend/LibraryTemplates.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/Mangle.h"

using namespace clang;

namespace ptxlower {

void Demand::addFriendsOf(const TagDecl &Complete) {
  const auto *Class = dyn_cast<CXXRecordDecl>(&Complete);
  if (!Class || !Class->hasFriends() ||
      !isTemplateInstantiation(Class->getTemplateSpecializationKind()))
    return;
  auto IsOwn = [&](const ParmVarDecl *Parameter) {
    return declaresSameEntity(
        Parameter->getType().getNonReferenceType()->getAsCXXRecordDecl(),
        Class);
  };
  for (const FriendDecl *Friend : Class->friends())
    if (const NamedDecl *Named = Friend->getFriendDecl())
      if (const FunctionDecl *Function = Named->getAsFunction();
          Function && Function->getIdentifier() &&
          Function->isThisDeclarationInstantiatedFromAFriendDefinition() &&
          llvm::none_of(Function->parameters(), IsOwn)) {
        llvm::raw_string_ostream OS(Symbols);
        Class->getNameForDiagnostic(
            OS, Class->getASTContext().getPrintingPolicy(), /*Qualified=*/true);
      }
}

static bool isInstantiated(const Decl &D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    return Function->isTemplateInstantiation();
  const auto *Variable = dyn_cast<VarDecl>(&D);
  return Variable &&
         isTemplateInstantiation(Variable->getTemplateSpecializationKind());
}

void Demand::add(ASTContext &AST, const EmissionQueue &Queue,
                 ArrayRef<const NamedDecl *> Postponed) {
  ASTNameGenerator Names(AST);
  for (const NamedDecl *D : Postponed)
    Symbols += Names.getName(D) + '\n';
  for (const Emission &E : Queue.Arrived) {
    const Decl &D = *E.Subject;
    if (!isInstantiated(D) || D.isTemplated() || isLibraryInstantiation(D))
      continue;
    if (D.hasAttr<CUDAGlobalAttr>() || isDeviceVariable(D) ||
        (D.hasAttr<CUDADeviceAttr>() && D.hasAttr<UsedAttr>()))
      Symbols += Names.getName(&D) + '\n';
    // Clang numbers unnamed types in the order in which it mangles them.
    else if (D.hasAttr<CUDADeviceAttr>() &&
             !cast<NamedDecl>(D).isExternallyVisible())
      if (std::string Name = Names.getName(&D); StringRef(Name).contains("$_"))
        Symbols += ptxlower::fingerprint(Name) + '\n';
  }
  std::vector<std::string> Used;
  for (const VarDecl *D : AST.CUDADeviceVarODRUsedByHost)
    if (!D->isStaticLocal() && !D->isTemplated())
      Used.push_back(Names.getName(D));
  llvm::sort(Used);
  for (const ValueDecl *D : AST.CUDAExternalDeviceDeclODRUsedByHost)
    if (!D->isTemplated())
      Used.push_back(Names.getName(D));
  Symbols += llvm::join(Used, "\n");
}

std::string Demand::fingerprint() const {
  return ptxlower::fingerprint(Symbols);
}

/// A symbol has each identifier after its length. Any digit may start one.
llvm::StringSet<> Demand::identifiers() const {
  llvm::StringSet<> Identifiers;
  for (StringRef Rest = Symbols; !Rest.empty(); Rest = Rest.drop_front()) {
    constexpr unsigned Longest = 1024;
    StringRef Name = Rest;
    if (unsigned Length = 0; llvm::isDigit(Rest.front()) &&
                             !Name.consumeInteger(10, Length) &&
                             Length <= Longest)
      Identifiers.insert(Name.take_front(Length));
  }
  return Identifiers;
}

} // namespace ptxlower
