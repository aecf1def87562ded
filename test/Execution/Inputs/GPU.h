//===- GPU.h - The CUDA driver, loaded at run time ------------------------===//

#ifndef PTXLOWER_EXECUTION_INPUTS_GPU_H
#define PTXLOWER_EXECUTION_INPUTS_GPU_H

// With neither its header nor its library needed, the programs build anywhere.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <string>
#include <vector>

namespace gpu {

/// The exit status for "this needs another GPU, or any".
constexpr int Unsupported = 77;

[[noreturn]] inline void stop(int Status, const std::string &Reason) {
  std::printf("%s: %s\n", Status == Unsupported ? "unsupported" : "FAILED",
              Reason.c_str());
  std::exit(Status);
}

/// Each argument must have exactly the type that the driver API gives it.
template <typename... Arguments>
int tryCall(const char *Name, Arguments... Values) {
  static void *Library = dlopen("libcuda.so.1", RTLD_NOW);
  void *Function = Library ? dlsym(Library, Name) : nullptr;
  return Function ? reinterpret_cast<int (*)(Arguments...)>(Function)(Values...)
                  : -1;
}

template <typename... Arguments>
void call(const char *Name, Arguments... Values) {
  if (int Status = tryCall(Name, Values...))
    stop(EXIT_FAILURE,
         std::string(Name) + " returned " + std::to_string(Status));
}

/// Makes the first GPU current, and returns its compute capability, such as 90.
inline int open() {
  constexpr int MajorAttribute = 75;
  constexpr int MinorAttribute = 76;
  int Device = 0;
  if (tryCall("cuInit", 0U) || tryCall("cuDeviceGet", &Device, 0))
    stop(Unsupported, "no GPU");
  int Major = 0;
  int Minor = 0;
  void *Context = nullptr;
  call("cuDeviceGetAttribute", &Major, MajorAttribute, Device);
  call("cuDeviceGetAttribute", &Minor, MinorAttribute, Device);
  call("cuDevicePrimaryCtxRetain", &Context, Device);
  call("cuCtxSetCurrent", Context);
  return Major * 10 + Minor;
}

/// Zeroed memory that both sides can use. It lasts until the process ends.
template <typename T> T *allocate(size_t Count) {
  T *Memory = nullptr;
  call("cuMemAllocManaged", &Memory, Count * sizeof(T), /*global*/ 1U);
  std::fill_n(Memory, Count, T());
  return Memory;
}

struct Shape {
  unsigned GridX = 1, GridY = 1, BlockX = 32, BlockY = 1, SharedBytes = 0;
};

class Kernel {
public:
  Kernel(const std::string &PTXPath, const std::string &Name) {
    void *Module = nullptr;
    call("cuModuleLoad", &Module, PTXPath.c_str());
    call("cuModuleGetFunction", &Function, Module, Name.c_str());
  }

  template <typename... Arguments>
  void start(Shape S, Arguments... Values) const {
    constexpr int MaxDynamicSharedAttribute = 8;
    if (S.SharedBytes)
      call("cuFuncSetAttribute", Function, MaxDynamicSharedAttribute,
           static_cast<int>(S.SharedBytes));
    std::vector<void *> Pointers = {static_cast<void *>(&Values)...};
    call("cuLaunchKernel", Function, S.GridX, S.GridY, 1U, S.BlockX, S.BlockY,
         1U, S.SharedBytes, nullptr, Pointers.data(), nullptr);
  }

  template <typename... Arguments>
  void run(Shape S, Arguments... Values) const {
    start(S, Values...);
    call("cuCtxSynchronize");
  }

private:
  void *Function = nullptr;
};

} // namespace gpu

#endif // PTXLOWER_EXECUTION_INPUTS_GPU_H
