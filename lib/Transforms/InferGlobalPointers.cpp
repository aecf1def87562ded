//===- InferGlobalPointers.cpp - Pointers read from memory ----------------===//

// A pointer that a kernel reads from memory is generic to LLVM. But the host
// can have put only a global address there, and so can device code that never
// lets the address of shared, local or constant memory out of its sight.
//
//   %p = load ptr, ptr %table
//   store i32 1, ptr %p
// =>
//   %p = load ptr, ptr %table
//   %global = addrspacecast ptr %p to ptr addrspace(1)
//   %same = addrspacecast ptr addrspace(1) %global to ptr
//   store i32 1, ptr %same

#include "CodeGen/Passes.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace ptxlower {

static bool isGeneric(const Value *V) {
  return V->getType()->isPointerTy() && declaredSpace(V) == Space::Generic;
}

namespace {

/// Finds the functions in which a generic address that is not global may reach
/// memory.
class LeakFinder {
public:
  explicit LeakFinder(const Module &M);

  bool leaksEverywhere() const { return LeaksEverywhere; }
  /// Shared and local addresses mean nothing outside their own kernel.
  bool mayRead(const Function &F) const {
    return Kernels.contains(&F) ||
           (F.hasKernelCallingConv()
                ? LeaksInCalls && Callers.contains(&F)
                : LeaksInCalls || IsExported || !Kernels.empty());
  }

private:
  void findOrigins(const Instruction &I);
  void follow(const Value &Origin, bool OutlivesKernel);
  void leak(const Value &Where, bool OutlivesKernel);

  SmallPtrSet<const Function *, 8> Kernels;
  /// The functions that run other code of the module.
  SmallPtrSet<const Function *, 8> Callers;
  bool LeaksEverywhere = false;
  bool LeaksInCalls = false;
  /// Kernels of other modules may call into this one.
  bool IsExported = false;
};

} // namespace

void LeakFinder::leak(const Value &Where, bool OutlivesKernel) {
  const auto *I = dyn_cast<Instruction>(&Where);
  if (!I && !isa<GlobalValue>(Where))
    for (const User *By : Where.users())
      leak(*By, OutlivesKernel);
  else if (!I || OutlivesKernel)
    LeaksEverywhere = true;
  else if (I->getFunction()->hasKernelCallingConv())
    Kernels.insert(I->getFunction());
  else
    LeaksInCalls = true;
}

/// Whether \p U only accesses memory through the address, or compares it.
static bool keepsNoCopy(const Use &U) {
  const User *By = U.getUser();
  if (isa<LoadInst, ICmpInst>(By) ||
      (isa<StoreInst>(By) && U.getOperandNo() == 1) ||
      (isa<AtomicRMWInst, AtomicCmpXchgInst>(By) && U.getOperandNo() == 0))
    return true;
  const auto *Call = dyn_cast<CallBase>(By);
  // Such an offset is no generic address until a cast makes it one again.
  if (U->getType()->isPointerTy() && !isGeneric(U) &&
      (Call || isa<PtrToIntOperator>(By)))
    return true;
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && (isSystemCall(*Callee) ||
                    (Callee->isIntrinsic() && !isGeneric(Call)) ||
                    Call->doesNotCapture(U.getOperandNo()));
}

void LeakFinder::follow(const Value &Origin, bool OutlivesKernel) {
  SmallSetVector<const Value *, 16> Derived;
  Derived.insert(&Origin);
  for (size_t I = 0; I < Derived.size(); ++I)
    for (const Use &U : Derived[I]->uses()) {
      const User *By = U.getUser();
      if (isa<GEPOperator, AddrSpaceCastOperator, PHINode, SelectInst,
              FreezeInst, ConstantAggregate>(By))
        Derived.insert(By);
      else if (!keepsNoCopy(U) && !By->getName().starts_with("llvm."))
        leak(*By, OutlivesKernel);
    }
}

void LeakFinder::findOrigins(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (isa<AllocaInst>(I)) {
    follow(I, false);
  } else if (isa<VAStartInst>(I)) {
    // It stores the address of the arguments.
    leak(I, false);
  } else if (isa<AddrSpaceCastInst>(I) && isGeneric(&I)) {
    Space From = declaredSpace(I.getOperand(0));
    if (From != Space::Global)
      follow(I, From == Space::Constant);
  } else if (Call && Call->isInlineAsm()) {
    StringRef Text = cast<InlineAsm>(Call->getCalledOperand())->getAsmString();
    if (Text.count("cvta.") > Text.count("cvta.to.") || Text.contains("mapa"))
      leak(I, Text.contains("cvta.const"));
  } else if (Call && !isa<IntrinsicInst>(Call) &&
             !(Call->getCalledFunction() &&
               isSystemCall(*Call->getCalledFunction()))) {
    Callers.insert(I.getFunction());
  }
}

LeakFinder::LeakFinder(const Module &M) {
  for (const GlobalVariable &Variable : M.globals()) {
    Space Home = declaredSpace(&Variable);
    if (Home == Space::Shared || Home == Space::Constant)
      for (const User *Cast : Variable.users())
        if (isa<ConstantExpr>(Cast))
          follow(*Cast, Home == Space::Constant);
  }
  for (const Function &F : M) {
    LeaksEverywhere |= F.isDeclaration() && !F.isIntrinsic() &&
                       !isSystemCall(F) && !F.use_empty();
    IsExported |= !F.isDeclaration() && !F.hasKernelCallingConv() &&
                  !F.isDiscardableIfUnused();
    for (const Argument &Parameter : F.args())
      if (Parameter.hasByValAttr())
        follow(Parameter, false);
    for (const Instruction &I : instructions(F))
      findOrigins(I);
  }
}

static bool isAddressUse(const Use &U) {
  const User *By = U.getUser();
  return isa<GetElementPtrInst, PHINode, SelectInst, LoadInst, MemIntrinsic>(
             By) ||
         (isa<StoreInst>(By) && U.getOperandNo() == 1) ||
         (isa<AtomicRMWInst, AtomicCmpXchgInst>(By) && U.getOperandNo() == 0);
}

static void assumeSpace(Instruction &Pointer, Space S) {
  IRBuilder<> Builder(Pointer.getNextNode());
  Value *Same = Builder.CreateAddrSpaceCast(castToSpace(Builder, &Pointer, S),
                                            Pointer.getType());
  Pointer.replaceUsesWithIf(Same, isAddressUse);
}

bool inferGlobalPointers(Module &M, const PassContext &Context) {
  SmallVector<LoadInst *> Loads;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (isa<LoadInst, FreezeInst>(I) && isGeneric(&I) &&
          any_of(I.uses(), isAddressUse)) {
        Space Proven = provenSpace(&I);
        if (isa<LoadInst>(I) && Proven == Space::Generic)
          Loads.push_back(cast<LoadInst>(&I));
        // Unswitching leaves these, and LLVM's own inference stops at them.
        else if (isa<FreezeInst>(I) && Proven != Space::Generic)
          assumeSpace(I, Proven);
      }
  AddressFacts *Shared = Context.options().Addresses;
  if ((Loads.empty() && !Shared) || !Context.options().IsClosed)
    return true;
  LeakFinder Leaks(M);
  AddressFacts Own;
  AddressFacts &Facts = Shared ? *Shared : Own;
  Facts.Leak |= Leaks.leaksEverywhere();
  for (LoadInst *Load : Loads)
    if (!Facts.Leak && !Leaks.mayRead(*Load->getFunction())) {
      assumeSpace(*Load, Space::Global);
      Facts.AreTrusted = true;
    }
  return true;
}

} // namespace ptxlower
