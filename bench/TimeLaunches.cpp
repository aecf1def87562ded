//===- TimeLaunches.cpp - Times each launch of a CUDA program -------------===//

// Preloaded into a program with the shared CUDA runtime, this library writes
// each launch's kernel and nanoseconds to the file that LAUNCH_LOG names.

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <map>
#include <mutex>

namespace {

/// dim3.
struct Extent {
  unsigned X, Y, Z;
};

/// The start of cudaLaunchConfig_t.
struct Configuration {
  Extent Grid, Block;
  size_t SharedBytes;
  void *Stream;
};

} // namespace

template <typename... Arguments>
static int runtime(const char *Name, Arguments... Values) {
  return reinterpret_cast<int (*)(Arguments...)>(dlsym(RTLD_NEXT, Name))(
      Values...);
}

static std::recursive_mutex Mutex;

static const char *&nameOf(const void *Kernel) {
  static std::map<const void *, const char *> Names;
  std::scoped_lock Lock(Mutex);
  return Names[Kernel];
}

/// One of the runtime's launch functions may call another.
static bool IsTiming = false;

template <typename... Arguments>
static int timed(const void *Kernel, void *Stream, const char *Function,
                 Arguments... Values) {
  static std::FILE *Log = std::fopen(std::getenv("LAUNCH_LOG"), "a");
  std::scoped_lock Lock(Mutex);
  if (IsTiming || !nameOf(Kernel))
    return runtime(Function, Values...);
  IsTiming = true;
  void *Events[2] = {};
  for (void *&Event : Events)
    runtime("cudaEventCreate", &Event);
  runtime("cudaEventRecord", Events[0], Stream);
  int Status = runtime(Function, Values...);
  runtime("cudaEventRecord", Events[1], Stream);
  float Milliseconds = 0;
  if (!runtime("cudaEventSynchronize", Events[1]) &&
      !runtime("cudaEventElapsedTime", &Milliseconds, Events[0], Events[1]))
    std::fprintf(Log, "%s %.0f\n", nameOf(Kernel), Milliseconds * 1e6);
  std::fflush(Log);
  for (void *Event : Events)
    runtime("cudaEventDestroy", Event);
  IsTiming = false;
  return Status;
}

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,misc-use-internal-linkage)
extern "C" {

void __cudaRegisterFunction(void *Binary, const void *Stub, char *Symbol,
                            const char *Name, int Limit, void *Thread,
                            void *Block, void *BlockSize, void *GridSize,
                            void *WarpSize) {
  nameOf(Stub) = Name;
  runtime(__func__, Binary, Stub, Symbol, Name, Limit, Thread, Block, BlockSize,
          GridSize, WarpSize);
}

int __cudaGetKernel(const void **Handle, const void *Stub) {
  int Status = runtime(__func__, Handle, Stub);
  nameOf(*Handle) = nameOf(Stub);
  return Status;
}

int __cudaLaunchKernel(const void *Handle, Extent Grid, Extent Block,
                       void **Arguments, size_t SharedBytes, void *Stream) {
  return timed(Handle, Stream, __func__, Handle, Grid, Block, Arguments,
               SharedBytes, Stream);
}

int cudaLaunchKernel(const void *Stub, Extent Grid, Extent Block,
                     void **Arguments, size_t SharedBytes, void *Stream) {
  return timed(Stub, Stream, __func__, Stub, Grid, Block, Arguments,
               SharedBytes, Stream);
}

int cudaLaunchKernelExC(const Configuration *Launch, const void *Stub,
                        void **Arguments) {
  return timed(Stub, Launch->Stream, __func__, Launch, Stub, Arguments);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,misc-use-internal-linkage)
