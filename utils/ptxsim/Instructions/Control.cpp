//===- Control.cpp - Branches, calls, and hints ---------------------------===//

#include "Decoder.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace ptxsim {

size_t Function::findLabel(const Instruction &From, StringRef Label) const {
  for (unsigned Scope : reverse(From.Scopes))
    if (auto Found = Labels.find(utostr(Scope) + ":" + Label.str());
        Found != Labels.end())
      return Found->second;
  fail(Status::IllegalInstruction, "there is no label '" + Label + "'");
}

static Instruction *findLabel(Decoder &D, StringRef Name) {
  return &D.Code.Body[D.Code.findLabel(D.I, Name)];
}

static Action decodeIndexedBranch(Decoder &D) {
  D.take("idx");
  Value Index = D.source();
  std::vector<Instruction *> Targets;
  for (const std::string &Name : D.Code.BranchTables.lookup(D.operand().Text))
    Targets.push_back(findLabel(D, Name));
  return [=](Thread &Self) {
    auto Chosen = static_cast<uint32_t>(Self.get(Index));
    if (Chosen >= Targets.size())
      fail(Status::IllegalInstruction,
           "the index is beyond the list of targets");
    Self.Next = Targets[Chosen];
  };
}

/// Arguments and results are .param variables in the caller's frame.
static std::vector<std::pair<uint64_t, uint64_t>>
places(const Thread &Self, ArrayRef<Operand> Variables) {
  std::vector<std::pair<uint64_t, uint64_t>> Result;
  for (const Operand &V : Variables) {
    if (V.Home != Space::Local)
      fail(Status::IllegalInstruction,
           "the simulator passes only .param variables");
    Result.emplace_back(Self.get(V), V.Bytes);
  }
  return Result;
}

static void copyInStack(Thread &Self, uint64_t To, uint64_t From,
                        uint64_t Bytes) {
  std::memmove(Self.access(Space::Local, To, Bytes, 1, /*Writes=*/false),
               Self.access(Space::Local, From, Bytes, 1, /*Writes=*/false),
               Bytes);
}

static Function &findCallee(const Thread &Self, uint64_t Address) {
  for (auto &Entry : Self.Run->Program->Functions)
    if (reinterpret_cast<uint64_t>(&Entry.second) == Address &&
        !Entry.second.IsKernel)
      return Entry.second;
  fail(Status::IllegalAddress, "the callee is no function");
}

static Action decodeCall(Decoder &D) {
  auto List = [&] {
    bool IsList = D.operandsLeft() &&
                  D.I.Operands[D.I.Operands.size() - D.operandsLeft()].Is ==
                      Operand::List;
    return IsList ? D.operand().Elements : std::vector<Operand>();
  };
  std::vector<Operand> Results = List();
  Value Target = D.source();
  std::vector<Operand> Arguments = List();
  // An indirect call names its prototype.
  if (D.operandsLeft())
    D.operand();

  return [=, Last = static_cast<Function *>(nullptr)](Thread &Self) mutable {
    if (!Last || reinterpret_cast<uint64_t>(Last) != Self.get(Target))
      Last = &findCallee(Self, Self.get(Target));
    auto In = places(Self, Arguments);
    auto Out = places(Self, Results);
    if (!Last->IsDefined) {
      SmallVector<uint64_t> Values;
      for (auto [At, Bytes] : In)
        Values.push_back(
            loadBits(Self.access(Space::Local, At, Bytes, 1, false),
                     std::min<uint64_t>(Bytes, 8)));
      uint64_t Result = callRuntime(Self, Last->Name, Values);
      for (auto [At, Bytes] : Out)
        storeBits(Self.access(Space::Local, At, Bytes, 1, false),
                  std::min<uint64_t>(Bytes, 8), Result);
      return;
    }
    if (In.size() + 1 == Last->Parameters.size() &&
        !Last->Parameters.back()->Bytes)
      In.emplace_back(0, 0);
    if (In.size() != Last->Parameters.size() ||
        Out.size() > Last->Results.size())
      fail(Status::IllegalInstruction, "the call does not match " + Last->Name);
    Self.Frames.back().Resume = Self.Next;
    Self.Frames.back().Results = std::move(Out);
    Self.enter(*Last);
    for (auto [Argument, Parameter] : zip(In, Last->Parameters))
      copyInStack(Self, Self.Frames.back().StackBase + Parameter->Address,
                  Argument.first, std::min(Argument.second, Parameter->Bytes));
    // Variadic arguments have no size, and stay in the caller's frame.
    if (!In.empty() && !Last->Parameters.back()->Bytes)
      for (const Seed &S : Last->Seeds)
        if (S.AddressOf == Last->Parameters.back())
          Self.R[S.Register] = In.back().first;
  };
}

static void returnFromCall(Thread &Self) {
  if (Self.Frames.size() == 1)
    return Self.exit();
  const Frame &Callee = Self.Frames.back();
  Frame &Caller = Self.Frames.end()[-2];
  for (auto [Place, Result] : zip(Caller.Results, Callee.Code->Results))
    copyInStack(Self, Place.first, Callee.StackBase + Result->Address,
                std::min(Place.second, Result->Bytes));
  Self.Stack.resize(Callee.StackBase);
  Self.R = Caller.Registers.data();
  Self.Next = Caller.Resume;
  Self.Frames.pop_back();
}

static Action decodeStack(Decoder &D) {
  D.type();
  if (D.name() == "stackrestore")
    return [Top = D.source()](Thread &Self) {
      Self.Stack.resize(std::min<uint64_t>(Self.Stack.size(), Self.get(Top)));
    };
  Value Result = D.destination();
  Value Bytes = D.name() == "alloca" ? D.source() : Value();
  uint64_t Alignment =
      std::max<uint64_t>(D.operandsLeft() ? D.immediate() : 0, 16);
  return [=](Thread &Self) {
    Self.set(Result, Self.reserve(Self.get(Bytes), Alignment));
  };
}

/// What these order or reserve is not simulated.
static Action decodeHint(Decoder &D) {
  while (
      D.skipOrdering() || !D.prefixed("tensormap::").empty() ||
      !D.prefixed("sync_restrict::").empty() || D.take("async::generic") ||
      D.space() != Space::Generic ||
      !D.oneOf({"sc", "gl", "proxy", "alias", "async", "mbarrier_init", "wait",
                "launch_dependents", "inc", "dec", "sync", "aligned", "u32"})
           .empty())
    ;
  while (D.operandsLeft())
    D.operand();
  return [](Thread &) {};
}

Action decodeControl(Decoder &D) {
  StringRef Name = D.name();
  if (is_contained({"bra", "brx", "call", "ret"}, Name))
    D.take("uni");
  if (Name == "bra")
    return [Target = findLabel(D, D.operand().Text)](Thread &Self) {
      Self.Next = Target;
    };
  if (Name == "brx")
    return decodeIndexedBranch(D);
  if (Name == "call")
    return decodeCall(D);
  if (Name == "ret")
    return returnFromCall;
  if (is_contained({"alloca", "stacksave", "stackrestore"}, Name))
    return decodeStack(D);
  if (Name == "exit")
    return [](Thread &Self) { Self.exit(); };
  if (Name == "trap" || Name == "brkpt")
    return [](Thread &) { fail(Status::LaunchFailure, "the kernel traps"); };
  if (is_contained(
          {"fence", "membar", "nanosleep", "griddepcontrol", "setmaxnreg"},
          Name))
    return decodeHint(D);
  return nullptr;
}

} // namespace ptxsim
