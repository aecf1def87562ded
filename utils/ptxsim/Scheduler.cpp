//===- Scheduler.cpp - Runs the threads of a kernel in turn ---------------===//

// A few clusters are resident at a time. In each round their threads run in a
// random order, each for a random number of instructions. Lanes do not move in
// step, except where an instruction makes them meet. With PTXSIM_LOCKSTEP, it
// is whole warps that take turns.

#include "Decoder.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include <random>

using namespace llvm;

namespace ptxsim {

/// Memory and registers start with this, so that a read before a write shows.
static constexpr char Garbage = '\xcd';
static constexpr uint64_t MaxSharedBytes = 227 << 10;

uint64_t Thread::reserve(uint64_t Bytes, uint64_t Alignment) {
  constexpr uint64_t MaxStackBytes = 512 << 10;
  uint64_t Base = alignTo(Stack.size(), Alignment);
  if (SaturatingAdd(Base, Bytes) > MaxStackBytes || Frames.size() > 4096)
    fail(Status::IllegalAddress, "the stack overflows");
  Stack.resize(Base + Bytes, Garbage);
  return Base;
}

void Thread::enter(Function &Callee) {
  uint64_t Base = reserve(Callee.FrameBytes, 128);
  Frames.push_back(
      {&Callee, std::vector<uint64_t>(Callee.RegisterCount, 0xcdcdcdcd), Base});
  R = Frames.back().Registers.data();
  R[ZeroRegister] = R[ZeroRegister + 1] = 0;
  Next = Callee.Body.data();
  for (const Seed &S : Callee.Seeds) {
    const Variable *V = S.AddressOf;
    if (!V)
      R[S.Register] = readSpecialRegister(S.Special, *this);
    else if (V->Home == Space::Shared)
      R[S.Register] = Run->SharedOffsets.lookup(V);
    else
      R[S.Register] =
          V->Address + (V->Home == Space::Param
                            ? reinterpret_cast<uint64_t>(Run->Parameters)
                            : Base);
  }
}

MutableArrayRef<Thread> Thread::warp() const {
  return MutableArrayRef(Home->Threads)
      .drop_front(Index - lane())
      .take_front(WarpSize);
}

void Thread::exit() {
  if (!Multiplies.Open.empty() ||
      any_of(Multiplies.Committed,
             [](const auto &Group) { return !Group.empty(); }))
    fail(Status::LaunchFailure,
         "the thread exits without waiting for its wgmma");
  for (AsyncGroups *Groups : {&Copies, &BulkCopies}) {
    Groups->commit();
    Groups->wait(0);
  }
  Is = Exited;
  --Home->Alive;
  --Home->Group->Alive;
  ++Run->Progress;
  releaseWaiters(*this);
}

void Thread::poll(uint64_t Address) {
  if (is_contained(LastPolled, Address))
    Is = Polling;
  else
    LastPolled = {Address, LastPolled[0]};
}

/// Returns the size of the static variables, which the dynamic ones follow.
static uint64_t layOutShared(const Module &Program, const Function &Kernel,
                             DenseMap<const Variable *, uint64_t> &Offsets) {
  SetVector<const Function *> Reached;
  Reached.insert(&Kernel);
  // Any function may be called through a pointer.
  for (size_t I = 0; I < Reached.size(); ++I) {
    Reached.insert_range(Reached[I]->Mentions);
    if (any_of(Reached[I]->Body, [](const Instruction &Each) {
          return Each.Words.front() == "call" &&
                 none_of(Each.Operands, [](const Operand &Op) {
                   return Op.Is == Operand::Name && Op.Constant;
                 });
        }))
      for (const auto &Other : Program.Functions)
        if (!Other.second.IsKernel)
          Reached.insert(&Other.second);
  }
  DenseSet<const Variable *> Used;
  for (const Function *F : Reached)
    for (const Seed &S : F->Seeds)
      Used.insert(S.AddressOf);

  uint64_t Bytes = 0;
  for (bool Dynamic : {false, true})
    for (const Variable &V : Program.Variables)
      if (V.Home == Space::Shared && V.IsDynamic == Dynamic &&
          Used.contains(&V)) {
        Offsets[&V] = alignTo(Bytes, Dynamic ? 1024 : V.Alignment);
        Bytes = Offsets[&V] + (Dynamic ? 0 : V.Bytes);
      }
  return Bytes;
}

uint64_t staticSharedBytes(const Module &Program, const Function &Kernel) {
  DenseMap<const Variable *, uint64_t> Offsets;
  return layOutShared(Program, Kernel, Offsets);
}

static Dimensions position(uint64_t Index, Dimensions Size) {
  return {static_cast<uint32_t>(Index % Size[0]),
          static_cast<uint32_t>(Index / Size[0] % Size[1]),
          static_cast<uint32_t>(Index / Size[0] / Size[1])};
}

namespace {

class Scheduler {
public:
  Scheduler(Launch &Run, Function &Kernel);
  void run();
  std::string describeCurrent() const;

private:
  void startCluster();
  void admitClusters();
  void runThread(Thread &T, unsigned Count);
  /// These return whether any thread did more than wait.
  bool runWarp(MutableArrayRef<Thread> Warp, unsigned Count);
  bool runRound();

  Launch &Run;
  Function &Kernel;
  Dimensions Clusters = {};
  uint64_t Started = 0;
  std::list<Cluster> Resident;
  std::vector<Thread *> Order;
  std::minstd_rand Dice;
  bool IsLockstep = sys::Process::GetEnv("PTXSIM_LOCKSTEP") == "1";
  Thread *Current = nullptr;
};

} // namespace

static unsigned scheduleSeed() {
  unsigned Seed = 0;
  to_integer(sys::Process::GetEnv("PTXSIM_SEED").value_or(""), Seed);
  return Seed + 1;
}

Scheduler::Scheduler(Launch &Run, Function &Kernel)
    : Run(Run), Kernel(Kernel), Dice(scheduleSeed()) {
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Clusters[Axis] = Run.Grid[Axis] / Run.ClusterSize[Axis];
}

void Scheduler::startCluster() {
  Cluster &C = Resident.emplace_back();
  C.Position = position(Started++, Clusters);
  C.Blocks.resize(volume(Run.ClusterSize));
  for (auto [Rank, B] : enumerate(C.Blocks)) {
    B.Group = &C;
    B.Rank = Rank;
    B.Position = position(Rank, Run.ClusterSize);
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      B.Position[Axis] += C.Position[Axis] * Run.ClusterSize[Axis];
    // Some programs rely on the zeros that a fresh GPU has.
    B.Shared.assign(Run.SharedBytes, IsLockstep ? 0 : Garbage);
    B.Threads.resize(B.Alive = volume(Run.Threads));
    C.Alive += B.Alive;
    for (auto [Index, T] : enumerate(B.Threads)) {
      T.Index = Index;
      T.ActiveMask = 1U << T.lane();
      T.Home = &B;
      T.Run = &Run;
      T.enter(Kernel);
      Order.push_back(&T);
    }
  }
}

void Scheduler::admitClusters() {
  constexpr size_t MaxResident = 4;
  Current = nullptr;
  erase_if(Order, [](const Thread *T) { return T->Is == Thread::Exited; });
  Resident.remove_if([](const Cluster &C) { return !C.Alive; });
  while (Started < volume(Clusters) &&
         (Run.IsCooperative || Resident.size() < MaxResident))
    startCluster();
}

void Scheduler::runThread(Thread &T, unsigned Count) {
  Current = &T;
  T.Is = Thread::Running;
  Run.Clock += Count;
  for (; Count && T.Is == Thread::Running; --Count) {
    Instruction &I = *T.Next++;
    if (I.Guard && !T.test(*I.Guard))
      continue;
    if (!I.Run)
      I.Run = decode(I, *T.Frames.back().Code);
    I.Run(T);
  }
}

bool Scheduler::runWarp(MutableArrayRef<Thread> Warp, unsigned Count) {
  // Lanes that spin for so long may be waiting for the others.
  constexpr unsigned MaxPolls = 64;
  uint32_t Spinning = 0;
  bool HasRun = false;
  bool HasPolled = false;
  for (; Count; --Count) {
    uint32_t Ready = 0;
    for (const Thread &T : Warp)
      if (T.Is != Thread::Waiting && T.Is != Thread::Exited)
        Ready |= 1U << T.lane();
    uint32_t Active = lanesBehind(Warp, Ready & ~Spinning);
    if (!Active)
      break;
    HasRun = true;
    for (Thread &T : Warp) {
      if (!(Active >> T.lane() & 1))
        continue;
      T.ActiveMask = Active;
      runThread(T, 1);
      HasPolled |= T.Is == Thread::Polling;
      T.Polls = Active == Ready ? 0 : T.Polls + (T.Is == Thread::Polling);
      if (T.Polls > MaxPolls) {
        T.Polls = 0;
        Spinning |= Active;
      }
    }
  }
  return HasRun && !HasPolled;
}

bool Scheduler::runRound() {
  constexpr unsigned LongestTurn = 256;
  uint64_t Before = Run.Progress;
  bool Computes = false;
  for (size_t I = 0; I < Order.size(); ++I) {
    std::swap(Order[I], Order[I + Dice() % (Order.size() - I)]);
    Thread &T = *Order[I];
    if (IsLockstep) {
      // The first lane that is alive stands for its warp.
      if (&T == find_if(T.warp(), [](const Thread &Lane) {
            return Lane.Is != Thread::Exited;
          }))
        Computes |= runWarp(T.warp(), LongestTurn / 2 + Dice() % LongestTurn);
      continue;
    }
    if (T.Is == Thread::Waiting)
      continue;
    // A whole turn shows whether a loop still spins.
    runThread(T,
              T.Is == Thread::Polling ? LongestTurn : 1 + Dice() % LongestTurn);
    Computes |= T.Is != Thread::Polling;
  }
  return Computes || Run.Progress != Before;
}

void Scheduler::run() {
  constexpr unsigned MaxIdleRounds = 5000;
  unsigned IdleRounds = 0;
  for (admitClusters(); !Order.empty(); admitClusters()) {
    IdleRounds = runRound() ? 0 : IdleRounds + 1;
    if (IdleRounds < MaxIdleRounds)
      continue;
    Current = *min_element(Order, [](const Thread *A, const Thread *B) {
      return std::tie(A->Home->Position, A->Index) <
             std::tie(B->Home->Position, B->Index);
    });
    fail(Status::Deadlock,
         "deadlock: every thread waits, and this one waits here");
  }
}

std::string Scheduler::describeCurrent() const {
  if (!Current)
    return Run.Program->Name + ": " + Kernel.Name;
  auto Show = [](Dimensions D) {
    return formatv("({0},{1},{2})", D[0], D[1], D[2]).str();
  };
  return formatv("{0}:{1}: '{2}' in {3}, block {4}, thread {5}",
                 Run.Program->Name, Current->current().Line,
                 join(Current->current().Words, "."), Kernel.Name,
                 Show(Current->Home->Position),
                 Show(position(Current->Index, Run.Threads)));
}

static Dimensions dimensions(const Function &Kernel, StringRef Directive,
                             Dimensions Otherwise) {
  auto Found = Kernel.Directives.find(Directive);
  if (Found == Kernel.Directives.end())
    return Otherwise;
  Dimensions Result = {1, 1, 1};
  copy(ArrayRef(Found->second).take_front(3), Result.begin());
  return Result;
}

static void checkGeometry(const Launch &Run, const Function &Kernel) {
  bool IsValid =
      volume(Run.Grid) && volume(Run.Threads) && volume(Run.ClusterSize) &&
      volume(Run.ClusterSize) <= 16 && Run.SharedBytes <= MaxSharedBytes &&
      Run.DynamicSharedBytes <= MaxSharedBytes &&
      volume(Run.Threads) <=
          std::min<uint64_t>(
              1024, volume(dimensions(Kernel, "maxntid", {1024, 1, 1}))) &&
      Run.Threads == dimensions(Kernel, "reqntid", Run.Threads);
  for (unsigned Axis = 0; Axis < 3 && IsValid; ++Axis)
    IsValid = Run.Grid[Axis] % Run.ClusterSize[Axis] == 0;
  if (!IsValid)
    fail(Status::InvalidConfiguration,
         Kernel.Name + " cannot be launched with this shape");
}

void launch(Module &Program, Function &Kernel, Geometry Shape,
            void **Arguments) {
  Launch Run;
  static_cast<Geometry &>(Run) = Shape;
  Run.Program = &Program;
  Run.ClusterSize = dimensions(Kernel, "reqnctapercluster", Shape.ClusterSize);
  Run.HasExplicitCluster = volume(Run.ClusterSize);
  if (!Run.HasExplicitCluster)
    Run.ClusterSize = {1, 1, 1};
  Run.SharedBytes =
      layOutShared(Program, Kernel, Run.SharedOffsets) + Run.DynamicSharedBytes;
  checkGeometry(Run, Kernel);

  char *Parameters = memory().allocate(Kernel.ParameterBytes, Space::Param);
  scope_exit Release([&] { memory().release(Parameters); });
  for (auto [Index, V] : enumerate(Kernel.Parameters))
    std::memcpy(Parameters + V->Address, Arguments[Index], V->Bytes);
  Run.Parameters = Parameters;

  constexpr uint64_t WorkspaceBytes = 256;
  char *Workspace =
      Run.IsCooperative ? memory().allocate(WorkspaceBytes) : nullptr;
  scope_exit ReleaseWorkspace([&] { memory().release(Workspace); });
  Run.Workspace = reinterpret_cast<uint64_t>(Workspace);

  Scheduler S(Run, Kernel);
  try {
    S.run();
  } catch (const Fault &Cause) {
    fail(Cause.Code, S.describeCurrent() + ": " + Cause.Message);
  }
}

} // namespace ptxsim
