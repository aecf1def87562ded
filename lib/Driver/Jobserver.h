//===- Jobserver.h - How many steps may run at once -----------------------===//

#ifndef PTXLOWER_DRIVER_JOBSERVER_H
#define PTXLOWER_DRIVER_JOBSERVER_H

#include "llvm/Support/Jobserver.h"
#include <vector>

namespace ptxlower {

/// Null unless this process runs under one that it can reach.
llvm::JobserverClient *findJobserver();

/// Holds a slot for each running step.
class Slots {
public:
  /// With \p Make, each slot after the first is one that make has to spare.
  Slots(unsigned Limit, llvm::JobserverClient *Make)
      : Limit(Limit), Make(Make) {}
  Slots(const Slots &) = delete;
  ~Slots() { keep(0); }

  /// Whether that many steps may run now.
  bool allow(unsigned Steps);
  /// Gives the others back.
  void keep(unsigned Steps);

private:
  unsigned Limit;
  llvm::JobserverClient *Make;
  std::vector<llvm::JobSlot> Held;
};

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_JOBSERVER_H
