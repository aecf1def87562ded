//===- CachePolicies.cpp - Accesses through annotated pointers ------------===//

// cuda::annotated_ptr attaches a policy for the L2 cache to a pointer. It goes
// to the loads and stores through that pointer; any other use does without.
//
//   %q = call ptr @__ptxlower_with_policy(ptr %p, i64 %policy)
//   %v = load i32, ptr %q
// =>
//   %v = call i32 asm "ld.global.L2::cache_hint.b32 $0, $1, $2;" (%p, %policy)

#include "Basic/Markers.h"
#include "CodeGen/Builtins/BuiltinCall.h"
#include "CodeGen/InlinePTX.h"
#include "CodeGen/Passes.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace ptxlower {

static void addPolicy(Instruction &Access, Value *Policy) {
  Type *Accessed = getLoadStoreType(&Access);
  uint64_t Bytes = Access.getDataLayout().getTypeStoreSize(Accessed);
  if (Access.isVolatile() || Access.isAtomic() || !isPowerOf2_64(Bytes) ||
      Bytes > 16 || getLoadStoreAlignment(&Access) < Bytes ||
      Accessed->isAggregateType() || Accessed->isPtrOrPtrVectorTy() ||
      Accessed->isIntOrIntVectorTy(1))
    return;
  IRBuilder<> Builder(&Access);
  InlinePTX Statement(Builder);
  bool IsLoad = isa<LoadInst>(Access);
  std::string Register = IsLoad ? Statement.output(Accessed)
                                : Statement.input(Access.getOperand(0));
  std::string Address = Statement.address(
      castToSpace(Builder, getLoadStorePointerOperand(&Access), Space::Global),
      IsLoad ? Effect::Read : Effect::Write);
  CallInst *Hinted = Statement.emit(
      formatv("{0}.global.L2::cache_hint.b{1} {2}, {3}, {4};",
              IsLoad ? "ld" : "st", Bytes * 8, IsLoad ? Register : Address,
              IsLoad ? Address : Register, Statement.input(Policy)),
      /*HasSideEffects=*/true, /*OrdersMemory=*/false);
  if (IsLoad)
    Access.replaceAllUsesWith(coerce(Builder, Hinted, Accessed));
  Access.eraseFromParent();
}

static SmallVector<Instruction *> accessesThrough(Value &Pointer) {
  SmallVector<Instruction *> Accesses;
  for (SmallVector<Value *> Worklist = {&Pointer}; !Worklist.empty();) {
    Value *Derived = Worklist.pop_back_val();
    for (User *U : Derived->users())
      if (isa<GetElementPtrInst, AddrSpaceCastInst>(U))
        Worklist.push_back(U);
      else if (getLoadStorePointerOperand(U) == Derived &&
               !is_contained(Accesses, U))
        Accesses.push_back(cast<Instruction>(U));
  }
  return Accesses;
}

void applyCachePolicies(Module &M, const PassContext &) {
  Function *Marker = M.getFunction(CachePolicyMarker);
  if (!Marker)
    return;
  for (CallBase *Call : callsOf(*Marker)) {
    Value *Pointer = Call->getArgOperand(0);
    if (is_contained({Space::Generic, Space::Global}, provenSpace(Pointer)))
      for (Instruction *Access : accessesThrough(*Call))
        addPolicy(*Access, Call->getArgOperand(1));
    Call->replaceAllUsesWith(Pointer);
    Call->eraseFromParent();
  }
  if (Marker->use_empty())
    Marker->eraseFromParent();
}

} // namespace ptxlower
