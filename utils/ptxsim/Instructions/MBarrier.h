//===- MBarrier.h - The state of an mbarrier ------------------------------===//

#ifndef PTXLOWER_PTXSIM_INSTRUCTIONS_MBARRIER_H
#define PTXLOWER_PTXSIM_INSTRUCTIONS_MBARRIER_H

#include "Decoder.h"

namespace ptxsim {

/// The eight bytes in shared memory. The ISA keeps their layout opaque.
struct [[gnu::may_alias]] MBarrier {
  int64_t Transactions : 22;
  int64_t Pending : 21;
  uint64_t Expected : 20;
  uint64_t Phase : 1;

  /// Checks that the address is one in shared memory.
  static MBarrier &at(Thread &T, Space Named, uint64_t Address);

  /// Starts the next phase if that leaves nothing outstanding.
  void change(int64_t Arrivals, int64_t Bytes);

  /// Puts off \p Work until a thread tests this barrier in vain.
  void defer(Thread &T, std::function<void()> Work) {
    ++T.Run->Progress;
    T.Home->Group->InFlight.emplace_back(reinterpret_cast<char *>(this),
                                         std::move(Work));
  }
};

} // namespace ptxsim

#endif // PTXLOWER_PTXSIM_INSTRUCTIONS_MBARRIER_H
