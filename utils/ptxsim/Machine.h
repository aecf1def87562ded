//===- Machine.h - The state of a running kernel --------------------------===//

#ifndef PTXLOWER_PTXSIM_MACHINE_H
#define PTXLOWER_PTXSIM_MACHINE_H

#include "Memory.h"
#include "Module.h"
#include "llvm/ADT/DenseMap.h"
#include <list>

namespace ptxsim {

constexpr unsigned WarpSize = 32;

/// Generic addresses of shared and local memory are these, plus an offset.
constexpr uint64_t SharedWindow = uint64_t(0x7a) << 56;
constexpr uint64_t LocalWindow = uint64_t(0x7b) << 56;
/// Above its offset, a shared address has its block's rank plus one, or 0 for
/// the block that uses it.
constexpr unsigned RankShift = 24;

/// Cluster, Local, or else Global.
Space spaceOf(uint64_t Generic);

using Dimensions = std::array<uint32_t, 3>;
inline uint64_t volume(Dimensions D) { return uint64_t(D[0]) * D[1] * D[2]; }

struct Block;
struct Cluster;
struct Launch;

/// The threads that meet in a warp's instruction. The other lanes are null.
using Lanes = std::array<Thread *, WarpSize>;
using WarpAction = std::function<void(const Lanes &)>;

/// Asynchronous operations, which are carried out only when a wait needs them.
struct AsyncGroups {
  using Work = std::vector<std::function<void()>>;
  Work Open;
  std::deque<Work> Committed;

  void commit() { Committed.push_back(std::exchange(Open, {})); }
  void wait(size_t MayRemain) {
    for (; Committed.size() > MayRemain; Committed.pop_front())
      for (const auto &Operation : Committed.front())
        Operation();
  }
};

struct Frame {
  Function *Code;
  std::vector<uint64_t> Registers;
  uint64_t StackBase;
  /// While it calls another function.
  Instruction *Resume = nullptr;
  /// Where in the stack the results of that call go, with their sizes.
  std::vector<std::pair<uint64_t, uint64_t>> Results = {};
};

struct Thread {
  enum State : uint8_t { Running, Yielded, Polling, Waiting, Exited };

  /// The registers of the innermost frame.
  uint64_t *R = nullptr;
  Instruction *Next = nullptr;
  State Is = Running;
  bool Carry = false;
  unsigned Index = 0;
  Block *Home = nullptr;
  Launch *Run = nullptr;
  std::vector<Frame> Frames;
  std::vector<char> Stack;

  /// Set while it waits for other lanes of its warp.
  const WarpAction *Meeting = nullptr;
  uint32_t MeetingMask = 0;
  /// The lanes that run its instruction with it.
  uint32_t ActiveMask = 0;
  /// Since its warp was last together.
  unsigned Polls = 0;
  uint64_t ClusterPhase = 0;
  std::array<uint64_t, 2> LastPolled = {};
  AsyncGroups Copies;
  AsyncGroups BulkCopies;
  AsyncGroups Multiplies;

  uint64_t get(const Value &V) const {
    return V.IsNegated ? ~R[V.Register] & 1 : R[V.Register] + V.Constant;
  }
  bool test(const Value &V) const { return get(V) & 1; }
  void set(const Value &V, uint64_t Bits) const { R[V.Register] = Bits; }
  unsigned lane() const { return Index % WarpSize; }
  llvm::MutableArrayRef<Thread> warp() const;
  /// The instruction that is running, or that the thread waits in.
  const Instruction &current() const { return Next[-1]; }

  /// Checks an access, and returns where its bytes are.
  char *access(Space Named, uint64_t Address, uint64_t Bytes,
               uint64_t Alignment, bool Writes);
  Block &ownerOf(uint64_t SharedAddress) const;

  /// Returns the local address of new bytes on the stack.
  uint64_t reserve(uint64_t Bytes, uint64_t Alignment);
  void enter(Function &Callee);
  void exit();
  /// Waits for the lanes of \p Mask. The last to come runs \p Then for all.
  void meet(uint32_t Mask, const WarpAction &Then);
  /// Notes a read that may be part of a spin loop, and lets others run.
  void poll(uint64_t Address);
};

/// One of a block's sixteen named barriers.
struct Barrier {
  std::vector<Thread *> Waiters;
  unsigned Arrived = 0;
  /// 0 means all threads that have not exited.
  unsigned Expected = 0;
  unsigned Votes = 0;
};

struct Block {
  Cluster *Group = nullptr;
  unsigned Rank = 0;
  Dimensions Position = {};
  std::vector<char> Shared;
  std::vector<Thread> Threads;
  unsigned Alive = 0;
  std::array<Barrier, 16> Barriers;
};

struct Cluster {
  Dimensions Position = {};
  std::vector<Block> Blocks;
  unsigned Alive = 0;
  /// Of barrier.cluster.
  unsigned Arrived = 0;
  uint64_t Phase = 0;
  std::vector<Thread *> Waiters;
  /// Copies that signal the mbarrier at an address, when it is next tested.
  std::list<std::pair<const char *, std::function<void()>>> InFlight;
};

struct Geometry {
  Dimensions Grid = {1, 1, 1};
  Dimensions Threads = {1, 1, 1};
  /// Zeros if the launch names no cluster.
  Dimensions ClusterSize = {};
  uint64_t DynamicSharedBytes = 0;
  /// All blocks are resident at once.
  bool IsCooperative = false;
};

struct Launch : Geometry {
  Module *Program = nullptr;
  const char *Parameters = nullptr;
  bool HasExplicitCluster = false;
  llvm::DenseMap<const Variable *, uint64_t> SharedOffsets;
  uint64_t SharedBytes = 0;
  /// Counts what could end another thread's spin loop.
  uint64_t Progress = 0;
  uint64_t Clock = 0;
  /// Where cooperative groups keep the barrier of the grid.
  uint64_t Workspace = 0;
};

/// Runs \p Kernel to its end. PTXSIM_SEED and PTXSIM_LOCKSTEP select the
/// schedule.
void launch(Module &Program, Function &Kernel, Geometry Shape,
            void **Arguments);
uint64_t staticSharedBytes(const Module &Program, const Function &Kernel);

std::optional<unsigned> findSpecialRegister(llvm::StringRef Name);
uint64_t readSpecialRegister(unsigned Number, const Thread &T);

/// Of the lanes \p Candidates, those that a warp in lockstep runs next.
uint32_t lanesBehind(llvm::ArrayRef<Thread> Warp, uint32_t Candidates);

/// Releases whatever waited only for the thread that has just exited.
void releaseWaiters(Thread &Exited);

/// \p Source, with a floating-point literal converted to \p T.
Value literal(const Operand &Source, Type T);

} // namespace ptxsim

#endif // PTXLOWER_PTXSIM_MACHINE_H
