//===- Device.cpp - What both stand-in libraries share --------------------===//

#include "API/Device.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Error.h"
#include <chrono>
#include <cuda.h>
#include <mutex>

using namespace llvm;
using namespace llvm::support::endian;

namespace ptxsim {

int guarded(function_ref<void()> Call) {
  static std::recursive_mutex Mutex;
  static int Sticky = 0;
  std::scoped_lock Lock(Mutex);
  if (Sticky)
    return Sticky;
  try {
    Call();
    return 0;
  } catch (const Fault &Cause) {
    std::fprintf(stderr, "ptxsim: error: %s\n", Cause.Message.c_str());
    if (Cause.Code >= Status::IllegalAddress)
      Sticky = static_cast<int>(Cause.Code);
    return static_cast<int>(Cause.Code);
  }
}

/// The PTX for the latest target up to sm_90.
static std::string extractPTX(const char *Binary) {
  constexpr unsigned PTXKind = 1;
  constexpr uint64_t LZ4 = 0x2000;
  constexpr uint64_t Zstandard = 0x8000;
  const char *Best = nullptr;
  const char *Entry = Binary + read16le(Binary + 6);
  for (const char *End = Entry + read64le(Binary + 8); Entry < End;
       Entry += read32le(Entry + 4) + read64le(Entry + 8))
    if (read16le(Entry) == PTXKind && read32le(Entry + 28) <= 90 &&
        (!Best || read32le(Entry + 28) > read32le(Best + 28)))
      Best = Entry;
  if (!Best || read64le(Best + 40) & LZ4)
    fail(Status::NoBinary,
         "the program holds no PTX for sm_90 or earlier that is uncompressed; "
         "give clang --cuda-include-ptx=all, or nvcc -no-compress");
  StringRef Payload(Best + read32le(Best + 4), read64le(Best + 8));
  SmallVector<uint8_t, 0> Plain;
  if (read64le(Best + 40) & Zstandard) {
    if (Error Failure = compression::zstd::decompress(
            arrayRefFromStringRef(Payload.take_front(read32le(Best + 16))),
            Plain, read64le(Best + 56)))
      fail(Status::InvalidPTX, toString(std::move(Failure)));
    Payload = toStringRef(Plain);
  }
  return Payload.split('\0').first.str();
}

Module &loadImages(StringRef Name, ArrayRef<const void *> Images) {
  std::vector<std::string> Texts;
  for (const void *Image : Images) {
    const auto *Bytes = static_cast<const char *>(Image);
    bool IsFat = !std::strncmp(Bytes, "\x50\xed\x55\xba", 4);
    Texts.push_back(IsFat ? extractPTX(Bytes) : Bytes);
  }
  return *Module::parse(Name, Texts).release();
}

Kernel &findKernel(Module &Program, StringRef Name) {
  static auto *Kernels = new std::map<Function *, Kernel>;
  auto Found = Program.Functions.find(Name);
  if (Found == Program.Functions.end() || !Found->second.IsKernel)
    fail(Status::NotFound, Program.Name + " has no kernel " + Name);
  return (*Kernels)[&Found->second] = {&Program, &Found->second};
}

const Variable &findVariable(const Module &Program, StringRef Name) {
  const Variable *V = Program.Globals.lookup(Name);
  if (!V || V->Home == Space::Shared)
    fail(Status::NotFound, Program.Name + " has no variable " + Name);
  return *V;
}

void checkRange(const void *Pointer, uint64_t Bytes) {
  if (Bytes && !memory().find(reinterpret_cast<uint64_t>(Pointer), Bytes))
    fail(Status::InvalidValue, "a copy or fill of " + Twine(Bytes) +
                                   " bytes is outside device memory");
}

void release(const void *Pointer) {
  if (Pointer && !memory().release(Pointer))
    fail(Status::InvalidValue, "the memory to free was not allocated");
}

int deviceAttribute(int Number) {
  switch (Number) {
  case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR:
    return 9;
  case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT:
    return 2;
  case CU_DEVICE_ATTRIBUTE_WARP_SIZE:
  case CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR:
    return WarpSize;
  case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z:
    return 64;
  case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK:
  case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X:
  case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y:
    return 1024;
  case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR:
    return 2048;
  case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X:
    return INT32_MAX;
  case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y:
  case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z:
    return UINT16_MAX;
  case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK:
    return 48 << 10;
  case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN:
  case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR:
    return 227 << 10;
  case CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY:
  case CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK:
  case CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR:
    return 64 << 10;
  case CU_DEVICE_ATTRIBUTE_CLOCK_RATE:
  case CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE:
    return 1 << 20;
  case CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY:
  case CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING:
  case CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY:
  case CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS:
  case CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH:
  case CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH:
    return 1;
  default:
    // It lacks the feature.
    return 0;
  }
}

const char *describeStatus(int Code) {
  return Code ? "the simulator stopped; see its message" : "no error";
}

void Event::record() {
  Milliseconds = std::chrono::duration<double, std::milli>(
                     std::chrono::steady_clock::now().time_since_epoch())
                     .count();
}

void unsupported(const char *Function) {
  std::fprintf(stderr, "ptxsim: error: %s is not simulated\n", Function);
  std::exit(EXIT_FAILURE);
}

} // namespace ptxsim
