//===- CheckOperands.cpp - Faults that only the IR shows ------------------===//

// Reports an operand whose state space, alignment or value is provably wrong,
// and changes nothing. It runs before the optimizer, which may fold a faulty
// access away, and after it, when more is known.
//
//   %old = atomicrmw add ptr addrspacecast (ptr addrspace(4) @table to ptr), …
// =>
//   error: the address of this atomic operation points to constant memory

#include "Basic/Markers.h"
#include "Builtins/Legality.h"
#include "CodeGen/Atomics/AtomicAccess.h"
#include "CodeGen/Builtins/OperandTags.h"
#include "CodeGen/Passes.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace ptxlower {
namespace {

/// A pointer as a base plus an offset, or an integer as it is.
struct Derivation {
  const Value *Base;
  KnownBits Offset = KnownBits::makeConstant(APInt(64, 0));
};

using Fault = std::optional<std::string>;
using Rule = function_ref<Fault(const Derivation &)>;

/// Applies the table's rules to each operand and, for code that is not
/// inlined, to whatever the callers pass for it.
class Checker {
public:
  Checker(const Module &M, const PassContext &Context, bool IsFinal)
      : Layout(M.getDataLayout()), Context(Context), IsFinal(IsFinal) {}

  void check(const Instruction &I);

private:
  void checkAtomic(const Instruction &I, const AtomicAccess &Access);
  void checkArgument(const CallBase &Call, const TaggedArgument &Argument);
  void checkAssembly(const CallBase &Call, StringRef Text);
  void checkAvailability(const CallBase &Call);
  void checkAddress(const Instruction &I, const Value *Pointer,
                    const Twine &Subject, ArrayRef<Space> Spaces,
                    unsigned Alignment);
  void apply(const Instruction &I, const Value *V, Rule R);
  void follow(Derivation D, Rule R);
  void stripOffsets(Derivation &D) const;
  bool isReached();
  bool alwaysRuns(const Instruction &I);

  const DataLayout &Layout;
  const PassContext &Context;
  bool IsFinal;
  SmallVector<const Instruction *> Path;
  SmallPtrSet<const Argument *, 8> Followed;
  DenseMap<const Function *, std::unique_ptr<PostDominatorTree>> PostDominators;
};

} // namespace

static bool testsStateSpaces(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    if (!Call)
      return false;
    if (const auto *Asm = dyn_cast<InlineAsm>(Call->getCalledOperand()))
      return Asm->getAsmString().contains("isspacep");
    // A predicate that is not inlined may be such a test, too.
    const Function *Callee = Call->getCalledFunction();
    return Callee &&
           (Callee->getName().starts_with("llvm.nvvm.isspacep") ||
            (!Callee->isIntrinsic() && (Call->getType()->isIntegerTy(1) ||
                                        Callee->getName().contains("__is"))));
  });
}

bool Checker::alwaysRuns(const Instruction &I) {
  const Function *F = I.getFunction();
  std::unique_ptr<PostDominatorTree> &Tree = PostDominators[F];
  if (!Tree)
    Tree = std::make_unique<PostDominatorTree>(const_cast<Function &>(*F));
  return Tree->dominates(I.getParent(), &F->getEntryBlock());
}

/// A branch in a callee may exist to keep this very value away from the
/// operand. So may one in the caller, where it tests a state space or is dead.
bool Checker::isReached() {
  if (!all_of(drop_end(Path),
              [&](const Instruction *I) { return alwaysRuns(*I); }))
    return false;
  return alwaysRuns(*Path.back()) ||
         (IsFinal && !testsStateSpaces(*Path.back()->getFunction()));
}

void Checker::stripOffsets(Derivation &D) const {
  // Unreachable code may be cyclic.
  constexpr unsigned MaxSteps = 64;
  for (unsigned Step = 0; Step < MaxSteps; ++Step) {
    D.Base = lookThroughSpills(D.Base);
    if (!isa<GEPOperator, AddrSpaceCastOperator>(D.Base))
      return;
    if (const auto *GEP = dyn_cast<GEPOperator>(D.Base)) {
      unsigned Width = Layout.getIndexTypeSizeInBits(GEP->getType());
      SmallMapVector<Value *, APInt, 4> Variables;
      APInt Constant(Width, 0);
      if (!GEP->collectOffset(Layout, Width, Variables, Constant))
        return;
      D.Offset =
          KnownBits::add(D.Offset, KnownBits::makeConstant(Constant.sext(64)));
      for (auto &[Index, Scale] : Variables)
        D.Offset = KnownBits::add(
            D.Offset,
            KnownBits::mul(computeKnownBits(Index, Layout).sextOrTrunc(64),
                           KnownBits::makeConstant(Scale.sext(64))));
    }
    D.Base = cast<User>(D.Base)->getOperand(0);
  }
}

void Checker::follow(Derivation D, Rule R) {
  stripOffsets(D);
  const auto *Parameter = dyn_cast<Argument>(D.Base);
  if (!Parameter || Parameter->hasByValAttr() || isKernelParameter(Parameter)) {
    if (Fault Message = R(D); Message && isReached())
      Context.error(Path, *Message);
    return;
  }
  if (!Followed.insert(Parameter).second)
    return;
  for (const CallBase *Call : callsOf(*Parameter->getParent())) {
    Path.push_back(Call);
    follow({Call->getArgOperand(Parameter->getArgNo()), D.Offset}, R);
    Path.pop_back();
  }
}

void Checker::apply(const Instruction &I, const Value *V, Rule R) {
  Path = {&I};
  Followed.clear();
  follow({V}, R);
}

void Checker::checkAddress(const Instruction &I, const Value *Pointer,
                           const Twine &Subject, ArrayRef<Space> Spaces,
                           unsigned Alignment) {
  apply(I, Pointer, [&](const Derivation &D) -> Fault {
    Space Proven = provenSpace(D.Base);
    if (Proven != Space::Generic && !is_contained(Spaces, Proven))
      return formatv("{0} points to {1} memory, but must point to {2} memory",
                     Subject, spaceName(Proven), describeSpaces(Spaces));
    // Only the bits below the base's own alignment are known.
    uint64_t Known = std::min<uint64_t>(
        D.Base->getPointerAlignment(Layout).value(), Alignment);
    if (D.Offset.One.getZExtValue() & (Known - 1))
      return formatv("{0} is misaligned: it must be aligned to {1} bytes",
                     Subject, Alignment);
    return std::nullopt;
  });
}

void Checker::checkAtomic(const Instruction &I, const AtomicAccess &Access) {
  SmallVector<Space> Spaces = {Space::Global, Space::Shared,
                               Space::SharedCluster, Space::Local};
  if (isa<LoadInst>(I))
    Spaces.push_back(Space::Constant);
  if (Access.Pointer->getType()->getPointerAddressSpace() ==
      static_cast<unsigned>(Space::Global))
    Spaces = {Space::Global};
  checkAddress(I, Access.Pointer, "the address of this atomic operation",
               Spaces, PowerOf2Ceil(Layout.getTypeStoreSize(Access.ValueType)));
}

void Checker::checkArgument(const CallBase &Call,
                            const TaggedArgument &Argument) {
  const Value *V = Call.getArgOperand(Argument.Position);
  const Operand &Op = *Argument.Op;
  if (Op.Kind == Role::Address) {
    checkAddress(Call, V, "'" + Argument.Source->Name + "': " + Op.Name,
                 Op.Spaces, Op.Alignment);
    return;
  }
  apply(Call, V, [&](const Derivation &D) -> Fault {
    const auto *Constant = dyn_cast<ConstantInt>(D.Base);
    if (!Constant)
      return std::nullopt;
    int64_t Value = Op.Type.Element == Scalar::Int
                        ? Constant->getSExtValue()
                        : static_cast<int64_t>(Constant->getZExtValue());
    return checkOperandValue(*Argument.Source, Op, Value,
                             Context.target(*Call.getFunction()));
  });
}

void Checker::checkAssembly(const CallBase &Call, StringRef Text) {
  size_t Marker = Text.find(MissingOperandMarker);
  if (Marker == StringRef::npos || !IsFinal)
    return;
  Context.error(&Call, "this asm statement has no operand %" +
                           Text.substr(Marker + MissingOperandMarker.size())
                               .take_while(isDigit));
}

/// The backend would report this attribute, but loses it on a variadic
/// function.
void Checker::checkAvailability(const CallBase &Call) {
  const auto *Callee = dyn_cast<Function>(Call.getCalledOperand());
  if (IsFinal && Callee && Callee->isVarArg() &&
      Callee->hasFnAttribute("dontcall-error"))
    Context.error(&Call,
                  Callee->getFnAttribute("dontcall-error").getValueAsString());
}

void Checker::check(const Instruction &I) {
  if (std::optional<AtomicAccess> Access = AtomicAccess::of(I)) {
    checkAtomic(I, *Access);
  } else if (isReadOnlyLoad(I)) {
    // Where it may never run, such a load stays an ordinary one.
    SmallVector<Space> Spaces = {Space::Global};
    if (!alwaysRuns(I))
      append_values(Spaces, Space::Shared, Space::SharedCluster,
                    Space::Constant, Space::Local);
    checkAddress(I, I.getOperand(0), "the address of this read-only load",
                 Spaces, cast<LoadInst>(I).getAlign().value());
  } else if (const auto *Call = dyn_cast<CallBase>(&I)) {
    if (const auto *Asm = dyn_cast<InlineAsm>(Call->getCalledOperand()))
      checkAssembly(*Call, Asm->getAsmString());
    checkAvailability(*Call);
    for (const TaggedArgument &Argument : taggedArguments(*Call))
      checkArgument(*Call, Argument);
  }
}

/// \p IsFinal says that no pass will remove dead branches any more.
static void check(Module &M, const PassContext &Context, bool IsFinal) {
  Checker C(M, Context, IsFinal);
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      C.check(I);
}

void checkOperandsEarly(Module &M, const PassContext &Context) {
  check(M, Context, /*IsFinal=*/false);
}

void checkOperands(Module &M, const PassContext &Context) {
  check(M, Context, /*IsFinal=*/true);
}

} // namespace ptxlower
