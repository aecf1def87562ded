//===- Fault.h - Why a module does not load, or a kernel stops ------------===//

#ifndef PTXLOWER_PTXSIM_FAULT_H
#define PTXLOWER_PTXSIM_FAULT_H

#include "llvm/ADT/Twine.h"

namespace ptxsim {

/// The numbers are those of the driver API, and of the runtime API too.
enum class Status : uint16_t {
  InvalidValue = 1,
  OutOfMemory = 2,
  InvalidConfiguration = 9,
  NoBinary = 209,
  InvalidPTX = 218,
  NotFound = 500,
  IllegalAddress = 700,
  Deadlock = 702,
  Assert = 710,
  IllegalInstruction = 715,
  MisalignedAddress = 716,
  InvalidAddressSpace = 717,
  LaunchFailure = 719
};

struct Fault {
  Status Code;
  std::string Message;
};

[[noreturn]] inline void fail(Status Code, const llvm::Twine &Message) {
  throw Fault{Code, Message.str()};
}

} // namespace ptxsim

#endif // PTXLOWER_PTXSIM_FAULT_H
