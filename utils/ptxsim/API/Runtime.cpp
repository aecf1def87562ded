//===- Runtime.cpp - The stand-in for libcudart.so.13 ---------------------===//

#include "API/Runtime.h"
#include "API/Registration.h"
#include <dlfcn.h>

using namespace ptxsim;

static thread_local cudaError_t LastError = cudaSuccess;

cudaError_t ptxsim::call(llvm::function_ref<void()> Work) {
  auto Code = static_cast<cudaError_t>(guarded(Work));
  if (Code)
    LastError = Code;
  return Code;
}

template <typename T, typename V> static cudaError_t give(T *Result, V Value) {
  return call([&] { *Result = Value; });
}

static Dimensions dimensions(dim3 Size) { return {Size.x, Size.y, Size.z}; }

static cudaError_t run(const void *Stub, Geometry Shape, void **Arguments) {
  return call([&] {
    const Kernel &K = registeredKernel(Stub);
    launch(*K.Program, *K.Code, Shape, Arguments);
  });
}

static char *addressOf(const void *Symbol) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<char *>(registeredVariable(Symbol).Address);
}

static void copy(void *To, const void *From, size_t Bytes,
                 cudaMemcpyKind Kind) {
  if (Kind == cudaMemcpyHostToDevice || Kind == cudaMemcpyDeviceToDevice)
    checkRange(To, Bytes);
  if (Kind == cudaMemcpyDeviceToHost || Kind == cudaMemcpyDeviceToDevice)
    checkRange(From, Bytes);
  std::memmove(To, From, Bytes);
}

// Errors.

cudaError_t cudaPeekAtLastError() { return LastError ? LastError : call(); }
cudaError_t cudaGetLastError() {
  cudaPeekAtLastError();
  return std::exchange(LastError, cudaSuccess);
}
const char *cudaGetErrorString(cudaError_t Code) {
  return describeStatus(Code);
}
const char *cudaGetErrorName(cudaError_t Code) { return describeStatus(Code); }

// The device.

cudaError_t cudaGetDeviceCount(int *Count) { return give(Count, 1); }
cudaError_t cudaGetDevice(int *Device) { return give(Device, 0); }
cudaError_t cudaSetDevice(int Device) {
  return Device ? LastError = cudaErrorInvalidDevice : call();
}
cudaError_t cudaSetDeviceFlags(unsigned) { return call(); }
cudaError_t cudaDeviceSynchronize() { return call(); }
cudaError_t cudaDeviceReset() { return call(); }
cudaError_t cudaDeviceSetLimit(cudaLimit, size_t) { return call(); }
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache) { return call(); }
// Their header is not in every toolkit.
extern "C" cudaError_t cudaProfilerStart() { return call(); }
extern "C" cudaError_t cudaProfilerStop() { return call(); }
cudaError_t cudaDriverGetVersion(int *Version) {
  return give(Version, CUDART_VERSION);
}
cudaError_t cudaRuntimeGetVersion(int *Version) {
  return give(Version, CUDART_VERSION);
}
cudaError_t
cudaGetDriverEntryPointByVersion(const char *Name, void **Function, unsigned,
                                 unsigned long long,
                                 cudaDriverEntryPointQueryResult *Found) {
  *Function = dlsym(dlopen("libcuda.so.1", RTLD_LAZY), Name);
  if (Found)
    *Found = *Function ? cudaDriverEntryPointSuccess
                       : cudaDriverEntryPointSymbolNotFound;
  return call();
}
cudaError_t cudaDeviceGetAttribute(int *Value, cudaDeviceAttr Attribute, int) {
  return give(Value, deviceAttribute(Attribute));
}
cudaError_t cudaMemGetInfo(size_t *Free, size_t *Total) {
  return give(Free, *Total = DeviceBytes);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *P, int) {
  *P = {};
  std::snprintf(P->name, sizeof(P->name), "%s", DeviceName);
  P->totalGlobalMem = DeviceBytes;
  P->major = deviceAttribute(cudaDevAttrComputeCapabilityMajor);
  P->multiProcessorCount = deviceAttribute(cudaDevAttrMultiProcessorCount);
  P->warpSize = deviceAttribute(cudaDevAttrWarpSize);
  P->maxThreadsPerBlock = deviceAttribute(cudaDevAttrMaxThreadsPerBlock);
  P->maxThreadsPerMultiProcessor =
      deviceAttribute(cudaDevAttrMaxThreadsPerMultiProcessor);
  for (int Axis = 0; Axis < 3; ++Axis) {
    P->maxThreadsDim[Axis] = deviceAttribute(cudaDevAttrMaxBlockDimX + Axis);
    P->maxGridSize[Axis] = deviceAttribute(cudaDevAttrMaxGridDimX + Axis);
  }
  P->sharedMemPerBlock = deviceAttribute(cudaDevAttrMaxSharedMemoryPerBlock);
  P->sharedMemPerBlockOptin =
      deviceAttribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  P->sharedMemPerMultiprocessor =
      deviceAttribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor);
  P->totalConstMem = deviceAttribute(cudaDevAttrTotalConstantMemory);
  P->regsPerBlock = deviceAttribute(cudaDevAttrMaxRegistersPerBlock);
  P->canMapHostMemory = P->unifiedAddressing = P->managedMemory =
      P->concurrentManagedAccess = P->cooperativeLaunch = 1;
  return call();
}

// Memory.

cudaError_t cudaMalloc(void **Pointer, size_t Bytes) {
  return call([&] { *Pointer = memory().allocate(Bytes); });
}
cudaError_t cudaMallocAsync(void **Pointer, size_t Bytes, cudaStream_t) {
  return cudaMalloc(Pointer, Bytes);
}
cudaError_t cudaMallocManaged(void **Pointer, size_t Bytes, unsigned) {
  return cudaMalloc(Pointer, Bytes);
}
cudaError_t cudaMallocHost(void **Pointer, size_t Bytes) {
  return cudaMalloc(Pointer, Bytes);
}
cudaError_t cudaHostAlloc(void **Pointer, size_t Bytes, unsigned) {
  return cudaMalloc(Pointer, Bytes);
}
cudaError_t cudaMallocPitch(void **Pointer, size_t *Pitch, size_t Width,
                            size_t Height) {
  *Pitch = llvm::alignTo(Width, 512);
  return cudaMalloc(Pointer, *Pitch * Height);
}
cudaError_t cudaFree(void *Pointer) {
  return call([&] { release(Pointer); });
}
cudaError_t cudaFreeAsync(void *Pointer, cudaStream_t) {
  return cudaFree(Pointer);
}
cudaError_t cudaFreeHost(void *Pointer) { return cudaFree(Pointer); }
cudaError_t cudaHostRegister(void *Pointer, size_t Bytes, unsigned) {
  return call([&] { memory().adopt(Pointer, Bytes, Space::Global); });
}
cudaError_t cudaHostUnregister(void *Pointer) { return cudaFree(Pointer); }
cudaError_t cudaHostGetDevicePointer(void **Device, void *Host, unsigned) {
  return give(Device, Host);
}
cudaError_t cudaMemPrefetchAsync(const void *, size_t, cudaMemLocation,
                                 unsigned, cudaStream_t) {
  return call();
}
cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise,
                          cudaMemLocation) {
  return call();
}

cudaError_t cudaMemcpy(void *To, const void *From, size_t Bytes,
                       cudaMemcpyKind Kind) {
  return call([&] { copy(To, From, Bytes, Kind); });
}
cudaError_t cudaMemcpyAsync(void *To, const void *From, size_t Bytes,
                            cudaMemcpyKind Kind, cudaStream_t) {
  return cudaMemcpy(To, From, Bytes, Kind);
}
cudaError_t cudaMemcpy2D(void *To, size_t ToPitch, const void *From,
                         size_t FromPitch, size_t Width, size_t Height,
                         cudaMemcpyKind Kind) {
  return call([&] {
    for (size_t Row = 0; Row < Height; ++Row)
      copy(static_cast<char *>(To) + Row * ToPitch,
           static_cast<const char *>(From) + Row * FromPitch, Width, Kind);
  });
}
cudaError_t cudaMemset(void *To, int Value, size_t Bytes) {
  return call([&] {
    checkRange(To, Bytes);
    std::memset(To, Value, Bytes);
  });
}
cudaError_t cudaMemsetAsync(void *To, int Value, size_t Bytes, cudaStream_t) {
  return cudaMemset(To, Value, Bytes);
}

// Symbols.

cudaError_t cudaGetSymbolAddress(void **Pointer, const void *Symbol) {
  return call([&] { *Pointer = addressOf(Symbol); });
}
cudaError_t cudaGetSymbolSize(size_t *Bytes, const void *Symbol) {
  return call([&] { *Bytes = registeredVariable(Symbol).Bytes; });
}
cudaError_t cudaMemcpyToSymbol(const void *Symbol, const void *From,
                               size_t Bytes, size_t Offset, cudaMemcpyKind) {
  return call([&] {
    copy(addressOf(Symbol) + Offset, From, Bytes, cudaMemcpyHostToDevice);
  });
}
cudaError_t cudaMemcpyToSymbolAsync(const void *Symbol, const void *From,
                                    size_t Bytes, size_t Offset,
                                    cudaMemcpyKind Kind, cudaStream_t) {
  return cudaMemcpyToSymbol(Symbol, From, Bytes, Offset, Kind);
}
cudaError_t cudaMemcpyFromSymbol(void *To, const void *Symbol, size_t Bytes,
                                 size_t Offset, cudaMemcpyKind) {
  return call([&] {
    copy(To, addressOf(Symbol) + Offset, Bytes, cudaMemcpyDeviceToHost);
  });
}
cudaError_t cudaMemcpyFromSymbolAsync(void *To, const void *Symbol,
                                      size_t Bytes, size_t Offset,
                                      cudaMemcpyKind Kind, cudaStream_t) {
  return cudaMemcpyFromSymbol(To, Symbol, Bytes, Offset, Kind);
}

// Kernels.

cudaError_t cudaLaunchKernel(const void *Stub, dim3 Grid, dim3 Block,
                             void **Arguments, size_t SharedBytes,
                             cudaStream_t) {
  return run(Stub, {dimensions(Grid), dimensions(Block), {}, SharedBytes},
             Arguments);
}
cudaError_t cudaLaunchCooperativeKernel(const void *Stub, dim3 Grid, dim3 Block,
                                        void **Arguments, size_t SharedBytes,
                                        cudaStream_t) {
  return run(Stub,
             {dimensions(Grid),
              dimensions(Block),
              {},
              SharedBytes,
              /*IsCooperative=*/true},
             Arguments);
}
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *Launch,
                                const void *Stub, void **Arguments) {
  Geometry Shape{dimensions(Launch->gridDim),
                 dimensions(Launch->blockDim),
                 {},
                 Launch->dynamicSmemBytes};
  for (const cudaLaunchAttribute &A :
       llvm::ArrayRef(Launch->attrs, Launch->numAttrs))
    if (A.id == cudaLaunchAttributeClusterDimension)
      Shape.ClusterSize = {A.val.clusterDim.x, A.val.clusterDim.y,
                           A.val.clusterDim.z};
    else if (A.id == cudaLaunchAttributeCooperative)
      Shape.IsCooperative = A.val.cooperative;
  return run(Stub, Shape, Arguments);
}
cudaError_t cudaFuncSetAttribute(const void *, cudaFuncAttribute, int) {
  return call();
}
cudaError_t cudaFuncSetCacheConfig(const void *, cudaFuncCache) {
  return call();
}
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *Result,
                                  const void *Stub) {
  return call([&] {
    const Kernel &K = registeredKernel(Stub);
    *Result = {};
    Result->sharedSizeBytes = staticSharedBytes(*K.Program, *K.Code);
    Result->maxThreadsPerBlock = deviceAttribute(cudaDevAttrMaxThreadsPerBlock);
    Result->ptxVersion = Result->binaryVersion =
        static_cast<int>(K.Program->Target);
  });
}
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *Blocks,
                                                          const void *, int,
                                                          size_t) {
  return give(Blocks, 2);
}
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *Blocks,
                                                                   const void *,
                                                                   int, size_t,
                                                                   unsigned) {
  return give(Blocks, 2);
}

// Streams and events. All work is done when its call returns.

cudaError_t cudaStreamCreate(cudaStream_t *Stream) {
  return give(Stream, cudaStreamLegacy);
}
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *Stream, unsigned) {
  return cudaStreamCreate(Stream);
}
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *Stream, unsigned, int) {
  return cudaStreamCreate(Stream);
}
cudaError_t cudaStreamDestroy(cudaStream_t) { return call(); }
cudaError_t cudaStreamQuery(cudaStream_t) { return call(); }
cudaError_t cudaStreamSynchronize(cudaStream_t) { return call(); }
cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned) {
  return call();
}
cudaError_t cudaLaunchHostFunc(cudaStream_t, cudaHostFn_t Function,
                               void *Data) {
  return call([&] { Function(Data); });
}
cudaError_t cudaEventCreate(cudaEvent_t *Handle) {
  return give(Handle, reinterpret_cast<cudaEvent_t>(new Event));
}
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *Handle, unsigned) {
  return cudaEventCreate(Handle);
}
cudaError_t cudaEventDestroy(cudaEvent_t Handle) {
  return call([&] { delete reinterpret_cast<Event *>(Handle); });
}
cudaError_t cudaEventRecord(cudaEvent_t Handle, cudaStream_t) {
  return call([&] { reinterpret_cast<Event *>(Handle)->record(); });
}
cudaError_t cudaEventQuery(cudaEvent_t) { return call(); }
cudaError_t cudaEventSynchronize(cudaEvent_t) { return call(); }
cudaError_t cudaEventElapsedTime(float *Milliseconds, cudaEvent_t Start,
                                 cudaEvent_t End) {
  return give(Milliseconds, reinterpret_cast<Event *>(End)->Milliseconds -
                                reinterpret_cast<Event *>(Start)->Milliseconds);
}
