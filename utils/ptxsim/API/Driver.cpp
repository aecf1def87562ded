//===- Driver.cpp - The stand-in for libcuda.so.1 -------------------------===//

#include "API/Device.h"
#include "TensorMap.h"
#include "llvm/Support/MemoryBuffer.h"
#include <cuda.h>

using namespace ptxsim;

static CUresult call(llvm::function_ref<void()> Work = [] {}) {
  return static_cast<CUresult>(guarded(Work));
}

template <typename T, typename V> static CUresult give(T *Result, V Value) {
  return call([&] { *Result = Value; });
}

static char *pointer(CUdeviceptr Address) {
  return reinterpret_cast<char *>(Address); // NOLINT(performance-no-int-to-ptr)
}

static CUcontext theContext() {
  static char Context;
  return reinterpret_cast<CUcontext>(&Context);
}

CUresult cuInit(unsigned) { return CUDA_SUCCESS; }
CUresult cuDriverGetVersion(int *Version) {
  return give(Version, CUDA_VERSION);
}
/// NVRTC asks for the driver's private cache, and does without it.
CUresult cuGetExportTable(const void **, const CUuuid *) {
  return CUDA_ERROR_NOT_SUPPORTED;
}
CUresult cuDeviceGetCount(int *Count) { return give(Count, 1); }
CUresult cuDeviceGet(CUdevice *Device, int Ordinal) {
  return Ordinal ? CUDA_ERROR_INVALID_DEVICE : give(Device, 0);
}
CUresult cuDeviceGetName(char *Name, int Length, CUdevice) {
  return call([&] { std::snprintf(Name, Length, "%s", DeviceName); });
}
CUresult cuDeviceTotalMem(size_t *Bytes, CUdevice) {
  return give(Bytes, DeviceBytes);
}
CUresult cuDeviceGetAttribute(int *Value, CUdevice_attribute Attribute,
                              CUdevice) {
  return give(Value, deviceAttribute(Attribute));
}
CUresult cuGetErrorString(CUresult Code, const char **Text) {
  *Text = describeStatus(Code);
  return CUDA_SUCCESS;
}
CUresult cuGetErrorName(CUresult Code, const char **Text) {
  return cuGetErrorString(Code, Text);
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *Context, CUdevice) {
  return give(Context, theContext());
}
CUresult cuDevicePrimaryCtxRelease(CUdevice) { return call(); }
CUresult cuCtxCreate(CUcontext *Context, CUctxCreateParams *, unsigned,
                     CUdevice) {
  return give(Context, theContext());
}
CUresult cuCtxDestroy(CUcontext) { return call(); }
CUresult cuCtxGetCurrent(CUcontext *Context) {
  return give(Context, theContext());
}
CUresult cuCtxSetCurrent(CUcontext) { return call(); }
CUresult cuCtxSynchronize() { return call(); }

CUresult cuModuleLoad(CUmodule *Handle, const char *Path) {
  auto File = llvm::MemoryBuffer::getFile(Path);
  if (!File)
    return CUDA_ERROR_FILE_NOT_FOUND;
  return call([&] {
    *Handle = reinterpret_cast<CUmodule>(
        &loadImages(Path, {(*File)->getBufferStart()}));
  });
}
CUresult cuModuleLoadData(CUmodule *Handle, const void *Image) {
  return call([&] {
    *Handle = reinterpret_cast<CUmodule>(&loadImages("<module>", Image));
  });
}
CUresult cuModuleUnload(CUmodule Handle) {
  return call([&] { delete reinterpret_cast<Module *>(Handle); });
}
CUresult cuModuleGetFunction(CUfunction *Handle, CUmodule Program,
                             const char *Name) {
  return call([&] {
    *Handle = reinterpret_cast<CUfunction>(
        &findKernel(*reinterpret_cast<Module *>(Program), Name));
  });
}
CUresult cuModuleGetGlobal(CUdeviceptr *Address, size_t *Bytes,
                           CUmodule Program, const char *Name) {
  return call([&] {
    const Variable &V =
        findVariable(*reinterpret_cast<Module *>(Program), Name);
    if (Address)
      *Address = V.Address;
    if (Bytes)
      *Bytes = V.Bytes;
  });
}
CUresult cuFuncSetAttribute(CUfunction, CUfunction_attribute, int) {
  return call();
}

CUresult cuLaunchKernel(CUfunction Handle, unsigned GridX, unsigned GridY,
                        unsigned GridZ, unsigned X, unsigned Y, unsigned Z,
                        unsigned SharedBytes, CUstream, void **Arguments,
                        void **Extra) {
  if (Extra)
    unsupported("cuLaunchKernel with a buffer of arguments");
  auto [Program, Code] = *reinterpret_cast<Kernel *>(Handle);
  return call([&, Program = Program, Code = Code] {
    launch(*Program, *Code, {{GridX, GridY, GridZ}, {X, Y, Z}, {}, SharedBytes},
           Arguments);
  });
}

CUresult cuMemAlloc(CUdeviceptr *Address, size_t Bytes) {
  return call([&] {
    *Address = reinterpret_cast<CUdeviceptr>(memory().allocate(Bytes));
  });
}
CUresult cuMemAllocManaged(CUdeviceptr *Address, size_t Bytes, unsigned) {
  return cuMemAlloc(Address, Bytes);
}
CUresult cuMemFree(CUdeviceptr Address) {
  return call([&] { release(pointer(Address)); });
}
CUresult cuMemcpyHtoD(CUdeviceptr To, const void *From, size_t Bytes) {
  return call([&] {
    checkRange(pointer(To), Bytes);
    std::memmove(pointer(To), From, Bytes);
  });
}
CUresult cuMemcpyDtoH(void *To, CUdeviceptr From, size_t Bytes) {
  return call([&] {
    checkRange(pointer(From), Bytes);
    std::memmove(To, pointer(From), Bytes);
  });
}
CUresult cuMemcpyDtoD(CUdeviceptr To, CUdeviceptr From, size_t Bytes) {
  return cuMemcpyHtoD(To, pointer(From), Bytes);
}
CUresult cuMemsetD8(CUdeviceptr To, unsigned char Value, size_t Bytes) {
  return call([&] {
    checkRange(pointer(To), Bytes);
    std::memset(pointer(To), Value, Bytes);
  });
}

CUresult cuStreamCreate(CUstream *Stream, unsigned) {
  return give(Stream, CU_STREAM_LEGACY);
}
CUresult cuStreamDestroy(CUstream) { return call(); }
CUresult cuStreamSynchronize(CUstream) { return call(); }
CUresult cuEventCreate(CUevent *Handle, unsigned) {
  return give(Handle, reinterpret_cast<CUevent>(new Event));
}
CUresult cuEventDestroy(CUevent Handle) {
  return call([&] { delete reinterpret_cast<Event *>(Handle); });
}
CUresult cuEventRecord(CUevent Handle, CUstream) {
  return call([&] { reinterpret_cast<Event *>(Handle)->record(); });
}
CUresult cuEventSynchronize(CUevent) { return call(); }
CUresult cuEventElapsedTime(float *Milliseconds, CUevent Start, CUevent End) {
  return give(Milliseconds, reinterpret_cast<Event *>(End)->Milliseconds -
                                reinterpret_cast<Event *>(Start)->Milliseconds);
}

CUresult cuTensorMapEncodeTiled(
    CUtensorMap *Result, CUtensorMapDataType Element, cuuint32_t Rank,
    void *Address, const cuuint64_t *Sizes, const cuuint64_t *Pitches,
    const cuuint32_t *Box, const cuuint32_t *Steps,
    CUtensorMapInterleave Interleave, CUtensorMapSwizzle Swizzle,
    CUtensorMapL2promotion, CUtensorMapFloatOOBfill Fill) {
  // By CUtensorMapDataType.
  static constexpr llvm::StringRef Types[] = {
      "u8", "u16", "u32", "s32", "u64", "s64", "f16", "f32", "f64", "bf16"};
  if (Interleave || Element >= std::size(Types) ||
      Swizzle > CU_TENSOR_MAP_SWIZZLE_128B)
    unsupported(
        "cuTensorMapEncodeTiled with this type, interleaving or swizzle");
  TensorMap Map = {};
  Map.Magic = TensorMap::Signature;
  Map.Rank = Rank;
  Map.Swizzle = Swizzle ? 16 << Swizzle : 0;
  Map.FillsWithNaN = Fill;
  llvm::copy(Types[Element], Map.ElementType);
  Map.Address = reinterpret_cast<uint64_t>(Address);
  if (Rank - 1 >= 5 || Map.Address % 16)
    return CUDA_ERROR_INVALID_VALUE;
  for (unsigned Axis = 0; Axis < Rank; ++Axis) {
    Map.Sizes[Axis] = Sizes[Axis];
    Map.Pitches[Axis] =
        Axis ? Pitches[Axis - 1] : Type::parse(Types[Element])->bytes();
    Map.Box[Axis] = Box[Axis];
    Map.Steps[Axis] = Axis ? Steps[Axis] : 1;
    if (Box[Axis] - 1 >= 256 || Steps[Axis] - 1 >= 8 ||
        (Axis ? Pitches[Axis - 1] : Box[0] * Map.Pitches[0]) % 16)
      return CUDA_ERROR_INVALID_VALUE;
  }
  std::memcpy(Result, &Map, sizeof(Map));
  return CUDA_SUCCESS;
}
