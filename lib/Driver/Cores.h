//===- Cores.h - How much of a command may run at once --------------------===//

#ifndef PTXLOWER_DRIVER_CORES_H
#define PTXLOWER_DRIVER_CORES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Jobserver.h"
#include <atomic>
#include <vector>

namespace ptxlower {

/// Null unless this process runs under one that it can reach.
llvm::JobserverClient *findJobserver();

/// A command's budget of threads, which the processes that it forks share.
class Cores {
public:
  /// With \p Make, each after the first is one that make has to spare.
  explicit Cores(unsigned Limit = 1, llvm::JobserverClient *Make = nullptr);
  Cores(const Cores &) = delete;
  ~Cores();

  /// Calls \p Work for each number below \p Count, on as many threads as are
  /// free at the time.
  void forEach(size_t Count, llvm::function_ref<void(size_t)> Work) const;

private:
  friend class Slots;
  llvm::JobserverClient *Make;
  /// Null if there is only one.
  std::atomic<int> *Spare = nullptr;
};

/// Holds what one process has taken beside the thread that it came with.
class Slots {
public:
  explicit Slots(const Cores &From) : From(From) {}
  Slots(const Slots &) = delete;
  ~Slots() { keep(1); }

  /// Whether that many may run now.
  bool allow(unsigned Threads);
  /// Gives the others back.
  void keep(unsigned Threads);

private:
  const Cores &From;
  std::vector<llvm::JobSlot> Held;
};

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_CORES_H
