//===- Declarations.cpp - Shows the rules each new declaration ------------===//

// Only an attribute's handler runs between the making of a function and the
// search for its earlier declaration. So one is applied to every function and
// global variable, as `#pragma clang attribute` would do.

#include "Dialect/Engine.h"
#include "clang/AST/Attr.h"
#include "clang/Sema/ParsedAttr.h"

using namespace clang;

namespace ptxlower {

static constexpr const char *AttributeName = "ptxlower_declared";

static bool isOurs(const Sema::PragmaAttributeGroup &Group) {
  return Group.Namespace && Group.Namespace->getName() == AttributeName;
}

namespace {

struct DeclaredAttribute : ParsedAttrInfo {
  DeclaredAttribute() {
    static constexpr Spelling Names[] = {{ParsedAttr::AS_GNU, AttributeName}};
    Spellings = Names;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &Applied) const override {
    // A rule that has silenced an error must see the declaration to mend it.
    if (auto *Engine =
            static_cast<RuleEngine *>(Applied.getAttrName()->getFETokenInfo());
        Engine && (!D->isInvalidDecl() || (isa<CXXDeductionGuideDecl>(D) &&
                                           !S.Diags.hasErrorOccurred())))
      Engine->declare(*D);
    return AttributeApplied;
  }
};

} // namespace

void registerRuleAttributes() {
  static ParsedAttrInfoRegistry::Add<DeclaredAttribute> Entry(
      "ptxlower-declared", "");
  registerSharedAttribute();
}

void watchDeclarations(Sema &S, RuleEngine &Engine) {
  // The handler serves the whole process, so the name leads it to the engine.
  // It is in a table of its own, which no lookup or precompiled header sees.
  auto *Names = new (S.Context) IdentifierTable;
  S.Context.addDestruction(Names);
  IdentifierInfo *Name = &Names->get(AttributeName);
  Name->setFETokenInfo(&Engine);
  auto *Factory = new (S.Context) AttributeFactory;
  S.Context.addDestruction(Factory);
  // The factory owns the memory, and nothing else is made from it.
  ParsedAttr *Attribute = AttributePool(*Factory).create(
      Name, {}, {}, nullptr, 0, ParsedAttr::Form::GNU());
  Attribute->setIsPragmaClangAttribute();
  S.PragmaAttributeStack.push_back(
      {{},
       Name,
       {{{},
         Attribute,
         {attr::SubjectMatchRule_function,
          attr::SubjectMatchRule_variable_is_global},
         true}}});
}

void stopWatchingDeclarations(Sema &S) {
  erase_if(S.PragmaAttributeStack, isOurs);
}

bool hasAttributePragma(const Sema &S) {
  return !all_of(S.PragmaAttributeStack, isOurs);
}

} // namespace ptxlower
