//===- EmissionOrder.h - Gives CodeGen definitions in source order --------===//

// Clang lays a module out by the moment at which CodeGen meets each definition.
// That moment differs for one that is read from a precompiled header. So
// CodeGen gets nothing until the end of the translation unit. It then gets what
// is emitted only on demand, in any order, and then the rest in source order.

#ifndef PTXLOWER_FRONTEND_EMISSIONORDER_H
#define PTXLOWER_FRONTEND_EMISSIONORDER_H

#include "clang/Frontend/MultiplexConsumer.h"

namespace clang {
class CompilerInstance;
class NamedDecl;
} // namespace clang

namespace ptxlower {

struct Emission {
  enum class Kind : uint8_t { Definition, StaticMember, VTable, DebugInfo };
  Kind What;
  clang::Decl *Subject;
};

/// What Sema has handed over so far.
struct EmissionQueue {
  std::vector<Emission> Arrived;
  /// Definitions that were read from the header cache.
  std::vector<clang::Decl *> Loaded;

  /// On the device, takes the functions that remain to be instantiated once
  /// host code is complete. If it returns true, the compile is abandoned: they
  /// never are, and the module stays empty.
  std::function<bool(llvm::ArrayRef<const clang::NamedDecl *>)> HasDeviceCode =
      {};
  bool IsAbandoned = false;

  struct Plan {
    std::vector<clang::Decl *> OnDemand;
    std::vector<Emission> InOrder;
  };
  Plan plan() const;
};

/// Fills a queue, and keeps those declarations from the consumer that it wraps.
class QueueingConsumer : public clang::MultiplexConsumer {
public:
  QueueingConsumer(std::unique_ptr<clang::ASTConsumer> Inner,
                   std::shared_ptr<EmissionQueue> Queue)
      : MultiplexConsumer(std::move(Inner)), Queue(std::move(Queue)) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override;
  void HandleInlineFunctionDefinition(clang::FunctionDecl *D) override;
  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl *D) override;
  void HandleVTable(clang::CXXRecordDecl *D) override;
  void HandleInterestingDecl(clang::DeclGroupRef Group) override;

protected:
  std::shared_ptr<EmissionQueue> Queue;
};

/// False if CodeGen needs to see every declaration, or gets some from a
/// precompiled header or a module of the user's.
bool canOrderEmission(const clang::CompilerInstance &CI);

/// The result puts \p Queue in front of the last consumer of \p CI, which must
/// come after it in the same MultiplexConsumer. Of a whole program's device
/// functions, only those that are used are emitted.
std::unique_ptr<clang::ASTConsumer>
orderEmission(clang::CompilerInstance &CI, std::shared_ptr<EmissionQueue> Queue,
              bool IsWholeProgram);

} // namespace ptxlower

#endif // PTXLOWER_FRONTEND_EMISSIONORDER_H
