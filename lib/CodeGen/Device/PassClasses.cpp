//===- PassClasses.cpp - Classes as arguments and results, as in nvcc -----===//

// Clang copies every class argument once more on its way into a function, even
// one whose constructor has run on it. And it returns a class as the members of
// its IR type, which has neither the class's alignment nor every byte of a
// union. The frontend lists the classes for which that matters.
//
//   define void @keep(ptr byval(%struct.Owner) %o)
// =>
//   define void @keep(ptr %o)

#include "Basic/Markers.h"
#include "CodeGen/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace ptxlower {
namespace {

struct Convention {
  unsigned Flags = 0;
  Align Alignment;

  bool has(ClassFlag Flag) const { return Flags & Flag; }
  bool changesResult() const {
    return has(ReturnedByAddress) || has(ReturnedAsWords);
  }
};

class Rewriter {
public:
  Rewriter(Module &M, const NamedMDNode &List);
  void rewrite();

private:
  AttributeList withoutCopies(AttributeList Attributes, unsigned Count) const;
  AttributeList withResult(AttributeList Attributes, FunctionType *Old,
                           unsigned Count, bool IsShared) const;
  FunctionType *retype(FunctionType *Old) const;
  AllocaInst *addSlot(Function &F, Type *Class) const;
  void rewrite(CallInst &Call);
  void rewrite(Function &F);

  Module &M;
  DenseMap<Type *, Convention> Classes;
};

} // namespace

Rewriter::Rewriter(Module &M, const NamedMDNode &List) : M(M) {
  for (const MDNode *Entry : List.operands()) {
    auto Number = [&](unsigned Field) {
      return mdconst::extract<ConstantInt>(Entry->getOperand(Field))
          ->getZExtValue();
    };
    Classes[mdconst::extract<Constant>(Entry->getOperand(0))->getType()] = {
        static_cast<unsigned>(Number(1)), Align(Number(2))};
  }
}

AttributeList Rewriter::withoutCopies(AttributeList Attributes,
                                      unsigned Count) const {
  for (unsigned I = 0; I < Count; ++I)
    if (Classes.lookup(Attributes.getParamByValType(I)).has(PassedByAddress))
      Attributes =
          Attributes.removeParamAttribute(M.getContext(), I, Attribute::ByVal);
  return Attributes;
}

/// \p IsShared is false if LLVM may choose the alignment for itself.
AttributeList Rewriter::withResult(AttributeList Attributes, FunctionType *Old,
                                   unsigned Count, bool IsShared) const {
  LLVMContext &Context = M.getContext();
  Type *Class = Old->getReturnType();
  auto Found = Classes.find(Class);
  if (Found == Classes.end())
    return Attributes;
  Align Alignment = Found->second.Alignment;
  if (!Found->second.has(ReturnedByAddress))
    return IsShared ? Attributes.addRetAttribute(
                          Context,
                          Attribute::getWithStackAlignment(Context, Alignment))
                    : Attributes;
  SmallVector<AttributeSet> Parameters = {AttributeSet::get(
      Context, AttrBuilder(Context).addStructRetAttr(Class).addAlignmentAttr(
                   Alignment))};
  for (unsigned I = 0; I < Count; ++I)
    Parameters.push_back(Attributes.getParamAttrs(I));
  return AttributeList::get(
      Context,
      Attributes.getFnAttrs().removeAttribute(Context, Attribute::Memory), {},
      Parameters);
}

FunctionType *Rewriter::retype(FunctionType *Old) const {
  Type *Result = Old->getReturnType();
  Convention How = Classes.lookup(Result);
  SmallVector<Type *> Parameters(Old->params());
  if (How.has(ReturnedByAddress)) {
    Parameters.insert(Parameters.begin(),
                      PointerType::getUnqual(M.getContext()));
    Result = Type::getVoidTy(M.getContext());
  } else {
    uint64_t Word = std::min<uint64_t>(How.Alignment.value(), 8);
    Result = ArrayType::get(Type::getIntNTy(M.getContext(), Word * 8),
                            M.getDataLayout().getTypeAllocSize(Result) / Word);
  }
  return FunctionType::get(Result, Parameters, Old->isVarArg());
}

AllocaInst *Rewriter::addSlot(Function &F, Type *Class) const {
  AllocaInst *Slot = IRBuilder<>(&F.front().front()).CreateAlloca(Class);
  Slot->setAlignment(Classes.lookup(Class).Alignment);
  return Slot;
}

/// Where clang stores the result of \p Call, member by member; or null.
static Value *destinationOf(CallInst &Call) {
  for (User *Member : Call.users())
    if (auto *Part = dyn_cast<ExtractValueInst>(Member);
        Part && Part->getIndices() == ArrayRef(0U) && Part->hasOneUse())
      if (auto *Store = dyn_cast<StoreInst>(Part->user_back())) {
        Value *First = Store->getPointerOperand();
        auto *Field = dyn_cast<GetElementPtrInst>(First);
        return Field && Field->getSourceElementType() == Call.getType()
                   ? Field->getPointerOperand()
                   : First;
      }
  return nullptr;
}

void Rewriter::rewrite(CallInst &Call) {
  Type *Class = Call.getType();
  Convention How = Classes.lookup(Class);
  Call.setAttributes(withResult(
      withoutCopies(Call.getAttributes(), Call.arg_size()),
      Call.getFunctionType(), Call.arg_size(), Call.isIndirectCall()));
  if (!How.changesResult())
    return;
  AllocaInst *Slot = addSlot(*Call.getFunction(), Class);
  SmallVector<Value *> Arguments(Call.args());
  if (How.has(ReturnedByAddress))
    Arguments.insert(Arguments.begin(), Slot);
  IRBuilder<> Builder(&Call);
  CallInst *New = Builder.CreateCall(retype(Call.getFunctionType()),
                                     Call.getCalledOperand(), Arguments);
  New->setAttributes(Call.getAttributes());
  if (!How.has(ReturnedByAddress))
    Builder.CreateAlignedStore(New, Slot, How.Alignment);
  Value *Destination = destinationOf(Call);
  if (auto *Address = dyn_cast_if_present<Instruction>(Destination);
      Destination && !(Address && Address->getParent() == Call.getParent() &&
                       Call.comesBefore(Address)))
    Builder.CreateMemCpy(Destination, Align(1), Slot, How.Alignment,
                         M.getDataLayout().getTypeAllocSize(Class));
  Call.replaceAllUsesWith(
      Builder.CreateAlignedLoad(Class, Slot, How.Alignment));
  Call.eraseFromParent();
}

void Rewriter::rewrite(Function &F) {
  Type *Class = F.getReturnType();
  Convention How = Classes.lookup(Class);
  AttributeList Attributes = withResult(
      withoutCopies(F.getAttributes(), F.arg_size()), F.getFunctionType(),
      F.arg_size(), !F.hasLocalLinkage() || F.hasAddressTaken());
  if (!How.changesResult())
    return F.setAttributes(Attributes);

  Function *New = Function::Create(retype(F.getFunctionType()), F.getLinkage());
  M.getFunctionList().insert(F.getIterator(), New);
  New->copyAttributesFrom(&F);
  New->setAttributes(Attributes);
  New->setComdat(F.getComdat());
  New->copyMetadata(&F, 0);
  New->takeName(&F);
  New->splice(New->begin(), &F);
  for (auto [Old, Fresh] :
       zip(F.args(), drop_begin(New->args(), How.has(ReturnedByAddress))))
    Old.replaceAllUsesWith(&Fresh);
  for (BasicBlock &Block : *New) {
    auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
    if (!Return)
      continue;
    IRBuilder<> Builder(Return);
    // Only the memory that clang loads the result from has all its bytes.
    Value *From = getLoadStorePointerOperand(Return->getReturnValue());
    if (!From)
      Builder.CreateStore(Return->getReturnValue(),
                          From = addSlot(*New, Class));
    if (How.has(ReturnedByAddress)) {
      Builder.CreateMemCpy(New->getArg(0), How.Alignment, From, How.Alignment,
                           M.getDataLayout().getTypeAllocSize(Class));
      Builder.CreateRetVoid();
    } else {
      Builder.CreateRet(
          Builder.CreateAlignedLoad(New->getReturnType(), From, How.Alignment));
    }
    Return->eraseFromParent();
  }
  F.replaceAllUsesWith(New);
  F.eraseFromParent();
}

void Rewriter::rewrite() {
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (auto *Call = dyn_cast<CallInst>(&I); Call && !Call->isInlineAsm())
        rewrite(*Call);
  // A kernel gets a copy of the bytes, whatever their class.
  for (Function &F : make_early_inc_range(M))
    if (!F.hasKernelCallingConv() && !F.isIntrinsic())
      rewrite(F);
}

void passClasses(Module &M, const PassContext &) {
  if (NamedMDNode *List = M.getNamedMetadata(ClassListMarker)) {
    Rewriter(M, *List).rewrite();
    M.eraseNamedMetadata(List);
  }
}

} // namespace ptxlower
