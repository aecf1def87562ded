//===- LowerToAtomic.cpp - Builtins that are atomicrmw or cmpxchg ---------===//

#include "CodeGen/Builtins/BuiltinCall.h"

using namespace llvm;

namespace ptxlower {

static AtomicRMWInst::BinOp operationNamed(StringRef Name) {
  auto Op = AtomicRMWInst::FIRST_BINOP;
  while (AtomicRMWInst::getOperationName(Op) != Name)
    Op = static_cast<AtomicRMWInst::BinOp>(Op + 1);
  return Op;
}

Value *lowerToAtomic(BuiltinCall &C, const PassOptions &Options) {
  const Lowering &L = C.Record.Lower;
  StringRef ScopeName = L.Scope;
  if (ScopeName == "unscoped")
    ScopeName = Options.UnscopedIsSystem ? "" : "device";
  SyncScope::ID Scope = C.Call.getContext().getOrInsertSyncScopeID(ScopeName);

  constexpr AtomicOrdering Relaxed = AtomicOrdering::Monotonic;
  Value *Address = C.Call.getArgOperand(0);
  Value *First = C.Call.getArgOperand(1);
  Align Alignment(C.Record.Operands.front().Alignment);
  if (L.Pattern != "cas")
    return C.Builder.CreateAtomicRMW(operationNamed(L.Pattern), Address, First,
                                     Alignment, Relaxed, Scope);
  Value *Pair =
      C.Builder.CreateAtomicCmpXchg(Address, First, C.Call.getArgOperand(2),
                                    Alignment, Relaxed, Relaxed, Scope);
  return C.Builder.CreateExtractValue(Pair, 0);
}

} // namespace ptxlower
