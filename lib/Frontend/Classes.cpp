//===- Classes.cpp - What the IR does not say of a class ------------------===//

#include "Basic/Markers.h"
#include "Frontend/GeneratedModule.h"
#include "Frontend/Subobjects.h"
#include "clang/AST/Attr.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace clang;

namespace ptxlower {

static uint64_t bytesOfMembers(llvm::Type *T, const llvm::DataLayout &Layout) {
  if (T->isArrayTy())
    return T->getArrayNumElements() *
           bytesOfMembers(T->getArrayElementType(), Layout);
  uint64_t Bytes = T->isStructTy() ? 0 : Layout.getTypeStoreSize(T);
  if (T->isStructTy())
    for (llvm::Type *Member : T->subtypes())
      Bytes += bytesOfMembers(Member, Layout);
  return Bytes;
}

static bool hasDeletedCopyOrMove(const CXXRecordDecl &Class) {
  if (Class.needsImplicitCopyConstructor() &&
      (Class.hasUserDeclaredMoveConstructor() ||
       Class.hasUserDeclaredMoveAssignment() ||
       !Class.hasSimpleCopyConstructor()))
    return true;
  return llvm::any_of(Class.ctors(), [](const CXXConstructorDecl *Each) {
    return Each->isCopyOrMoveConstructor() && Each->isDeleted() &&
           !(Each->isMoveConstructor() && Each->isDefaulted());
  });
}

static unsigned flagsOf(QualType T, llvm::Type *InIR,
                        const llvm::DataLayout &Layout) {
  const CXXRecordDecl &Class = *T->getAsCXXRecordDecl()->getDefinition();
  if (!Class.canPassInRegisters() &&
      (Class.hasNonTrivialCopyConstructor() ||
       Class.hasNonTrivialMoveConstructor() || Class.hasNonTrivialDestructor()))
    return PassedByAddress;
  if (hasDeletedCopyOrMove(Class))
    return ReturnedByAddress;
  // A union's type is that of one member, whose padding may hold another.
  if (bytesOfMembers(InIR, Layout) < Layout.getTypeAllocSize(InIR) &&
      hasPart(T, std::mem_fn(&Type::isUnionType)))
    return ReturnedAsWords;
  return 0;
}

void listClasses(const GeneratedModule &M) {
  // The name of a type in the IR starts with that of its class. Converting only
  // the classes with such a name spares those of the host's code.
  llvm::StringSet<> Names;
  llvm::DenseSet<llvm::Type *> Passed;
  auto Note = [&](llvm::Type *T) {
    if (auto *Struct = dyn_cast_if_present<llvm::StructType>(T);
        Struct && Struct->hasName() && Passed.insert(T).second) {
      StringRef Scoped = Struct->getName().split('.').second;
      size_t Colon = Scoped.rfind(':');
      Names.insert(Scoped.substr(Colon + 1).split('.').first);
    }
  };
  for (llvm::Function &F : M.IR) {
    Note(F.getReturnType());
    for (llvm::Argument &Parameter : F.args())
      Note(F.hasKernelCallingConv() ? nullptr : Parameter.getParamByValType());
    for (llvm::BasicBlock &Block : F)
      for (llvm::Instruction &I : Block)
        if (auto *Call = dyn_cast<llvm::CallBase>(&I)) {
          Note(Call->getType());
          for (unsigned Index : llvm::seq(Call->arg_size()))
            Note(Call->getParamByValType(Index));
        }
  }

  ASTContext &AST = M.CI.getASTContext();
  const llvm::DataLayout &Layout = M.IR.getDataLayout();
  auto List = [&](QualType T) {
    const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
    if (!Class || !Class->hasDefinition() || Class->isInvalidDecl() ||
        Class->isDependentContext() ||
        (Class->getIdentifier() && !Names.contains(Class->getName())))
      return;
    T = AST.getCanonicalTagType(Class);
    llvm::Type *InIR = CodeGen::convertTypeForMemory(M.Generator.CGM(), T);
    if (!Passed.erase(InIR))
      return;
    unsigned Flags = flagsOf(T, InIR, Layout);
    llvm::Align Alignment = AST.getTypeAlignInChars(T).getAsAlign();
    auto Number = [&](uint64_t Value) {
      return llvm::ConstantAsMetadata::get(llvm::ConstantInt::get(
          llvm::Type::getInt32Ty(M.IR.getContext()), Value));
    };
    if (Flags || Alignment != Layout.getABITypeAlign(InIR))
      M.IR.getOrInsertNamedMetadata(ClassListMarker)
          ->addOperand(llvm::MDNode::get(
              M.IR.getContext(),
              {llvm::ConstantAsMetadata::get(llvm::PoisonValue::get(InIR)),
               Number(Flags), Number(Alignment.value())}));
  };
  // Converting a type can load more of them.
  for (size_t I = 0; I < AST.getTypes().size() && !Passed.empty(); ++I)
    if (const auto *Signature = dyn_cast<FunctionProtoType>(AST.getTypes()[I]);
        Signature && !Signature->isDependentType()) {
      List(Signature->getReturnType());
      llvm::for_each(Signature->param_types(), List);
    }
  // The order of the AST's types depends on the header cache.
  if (llvm::NamedMDNode *Listed = M.IR.getNamedMetadata(ClassListMarker)) {
    SmallVector<llvm::MDNode *> Entries(Listed->operands());
    auto NameOf = [](const llvm::MDNode *Entry) {
      return llvm::mdconst::extract<llvm::Constant>(Entry->getOperand(0))
          ->getType()
          ->getStructName();
    };
    llvm::sort(Entries,
               [&](auto *A, auto *B) { return NameOf(A) < NameOf(B); });
    for (auto [Index, Entry] : llvm::enumerate(Entries))
      Listed->setOperand(Index, Entry);
  }
}

} // namespace ptxlower
