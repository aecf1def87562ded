//===- AtomicEmitter.cpp - Single atomic instructions, as inline PTX ------===//

#include "CodeGen/Atomics/AtomicEmitter.h"
#include "Builtins/Legality.h"
#include "CodeGen/Builtins/BuiltinCall.h"
#include "CodeGen/InlinePTX.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace ptxlower {

std::optional<StringRef> ptxScope(StringRef SyncScope, const Target &T) {
  return StringSwitch<std::optional<StringRef>>(SyncScope)
      .Cases({"singlethread", "block"}, "cta")
      .Case("cluster", T.SM >= 90 ? "cluster" : "gpu")
      .Case("device", "gpu")
      .Case("", "sys")
      .Default(std::nullopt);
}

const AtomicInstruction *AtomicEmitter::lookup(StringRef Operation,
                                               Type *Type) {
  for (const AtomicInstruction &Row : atomicInstructions())
    if (Row.Operation == Operation &&
        valueType(Row.Type, Type->getContext()) == Type)
      return &Row;
  return nullptr;
}

Requirement AtomicEmitter::requirement(const AtomicInstruction &Row) const {
  Requirement Least = Row.Least;
  // One step at a time: a message names the instruction's own version first.
  if (Scope == "sys" && Least.isMetBy(T))
    Least.PTX = std::max(Least.PTX, Row.SystemScopePTX);
  return Least;
}

const AtomicInstruction *AtomicEmitter::native(StringRef Operation,
                                               Type *Type) const {
  const AtomicInstruction *Row = lookup(Operation, Type);
  return Row && requirement(*Row).isMetBy(T) ? Row : nullptr;
}

std::string AtomicEmitter::mnemonic(const AtomicInstruction &Row,
                                    AtomicOrdering Ordering,
                                    const Value *Pointer) const {
  std::string Text = StringSwitch<const char *>(Row.Operation)
                         .Case("load", "ld")
                         .Case("store", "st")
                         .Default("atom");
  if (hasMemoryModel())
    Text += (Twine(".") +
             (isStrongerThanMonotonic(Ordering) ? toIRString(Ordering)
                                                : "relaxed") +
             "." + Scope)
                .str();
  else if (Text != "atom")
    Text += ".volatile";
  else if (T.SM >= 60)
    Text += "." + Scope.str();

  if (unsigned AddressSpace = Pointer->getType()->getPointerAddressSpace())
    Text += "." + spaceName(static_cast<Space>(AddressSpace)).str();
  return Text + "." + Row.Opcode.str();
}

Value *AtomicEmitter::emit(const AtomicInstruction &Row,
                           AtomicOrdering Ordering, Value *Pointer,
                           ArrayRef<Value *> Operands) {
  if (!hasMemoryModel() && isReleaseOrStronger(Ordering))
    fence(Ordering);

  Type *Type = valueType(Row.Type, Builder.getContext());
  bool IsStore = Row.Operation == "store";
  // A pair of halves fits one register; a vector of floats takes a list.
  unsigned Lanes = Type->isVectorTy() && Type->getScalarType()->isFloatTy()
                       ? Row.Type.Lanes
                       : 0;
  InlinePTX PTX(Builder);
  auto ForLanes = [&](function_ref<std::string(unsigned)> Register) {
    return registerList(to_vector(map_range(seq(Lanes), Register)));
  };

  std::string Text = mnemonic(Row, Ordering, Pointer) + " ";
  if (!IsStore)
    Text += (Lanes ? ForLanes([&](unsigned) {
              return PTX.output(Type->getScalarType());
            })
                   : PTX.output(Type)) +
            ", ";
  Text += PTX.address(Pointer, Row.Operation == "load" ? Effect::Read
                                                       : Effect::ReadWrite);
  for (Value *V : Operands)
    Text += ", " + (Lanes ? ForLanes([&](unsigned I) {
              return PTX.input(Builder.CreateExtractElement(V, I));
            })
                          : PTX.input(V));
  Value *Outputs = PTX.emit(Text + ";", /*HasSideEffects=*/true,
                            isStrongerThanMonotonic(Ordering));

  if (!hasMemoryModel() && isAcquireOrStronger(Ordering))
    fence(Ordering);
  if (IsStore)
    return nullptr;
  if (!Lanes)
    return coerce(Builder, Outputs, Type);
  Value *Result = PoisonValue::get(Type);
  for (unsigned I : seq(Lanes))
    Result = Builder.CreateInsertElement(
        Result, Builder.CreateExtractValue(Outputs, I), I);
  return Result;
}

void AtomicEmitter::fence(AtomicOrdering Ordering) {
  std::string Text = Ordering == AtomicOrdering::SequentiallyConsistent
                         ? "fence.sc."
                         : "fence.acq_rel.";
  Text += Scope;
  if (!hasMemoryModel())
    Text = "membar." + (Scope == "gpu" ? "gl" : Scope.str());
  InlinePTX(Builder).emit(Text + ";", /*HasSideEffects=*/true,
                          /*OrdersMemory=*/true);
}

void AtomicEmitter::compilerBarrier() {
  InlinePTX(Builder).emit("", /*HasSideEffects=*/true, /*OrdersMemory=*/true);
}

} // namespace ptxlower
