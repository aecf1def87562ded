//===- Device.h - What both stand-in libraries share ----------------------===//

#ifndef PTXLOWER_PTXSIM_API_DEVICE_H
#define PTXLOWER_PTXSIM_API_DEVICE_H

#include "Fault.h"
#include "Machine.h"

namespace ptxsim {

/// Runs one call of an API at a time, and returns its status. A fault is
/// printed. After that of a kernel, every call fails with it, as on a GPU.
int guarded(llvm::function_ref<void()> Call);

struct Kernel {
  Module *Program;
  Function *Code;
};

/// Links images, each PTX or a fat binary that holds some. They stay loaded.
Module &loadImages(llvm::StringRef Name, llvm::ArrayRef<const void *> Images);
Kernel &findKernel(Module &Program, llvm::StringRef Name);
const Variable &findVariable(const Module &Program, llvm::StringRef Name);

/// Checks that \p Bytes at \p Pointer are device memory.
void checkRange(const void *Pointer, uint64_t Bytes);
void release(const void *Pointer);

/// By its number in either API. The device is a small sm_90.
int deviceAttribute(int Number);
constexpr const char *DeviceName = "ptxsim";
constexpr uint64_t DeviceBytes = uint64_t(4) << 30;

const char *describeStatus(int Code);

/// All work is done when its call returns, so an event is just a time.
struct Event {
  double Milliseconds = 0;
  void record();
};

[[noreturn]] void unsupported(const char *Function);

} // namespace ptxsim

#endif // PTXLOWER_PTXSIM_API_DEVICE_H
