//===- Arrays.cpp - The runtime's arrays, textures and surfaces -----------===//

#include "API/Runtime.h"
#include "Texture.h"

using namespace ptxsim;

struct cudaArray : Image {};

static Image imageOf(const cudaChannelFormatDesc &Format, size_t Width,
                     size_t Height = 1, size_t Depth = 1) {
  std::optional<Type> Channel;
  if (Format.f <= cudaChannelFormatKindFloat)
    Channel = Type::parse("suf"[Format.f] + std::to_string(Format.x));
  if (!Channel)
    unsupported("This format of channels");
  Image Result;
  Result.Channel = *Channel;
  Result.Channels =
      4 - llvm::count(std::array{Format.y, Format.z, Format.w}, 0);
  for (auto [Size, Given] :
       llvm::zip(Result.Size, std::array{Width, Height, Depth}))
    Size = std::max<size_t>(Given, 1);
  Result.Pitch = Width * Result.texelBytes();
  return Result;
}

cudaChannelFormatDesc cudaCreateChannelDesc(int X, int Y, int Z, int W,
                                            cudaChannelFormatKind Kind) {
  return {X, Y, Z, W, Kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t *Array,
                              const cudaChannelFormatDesc *Format,
                              cudaExtent Size, unsigned) {
  return call([&] {
    Image New = imageOf(*Format, Size.width, Size.height, Size.depth);
    New.Data = memory().allocate(New.Pitch * New.Size[1] * New.Size[2]);
    *Array = new cudaArray{New};
  });
}
cudaError_t cudaMallocArray(cudaArray_t *Array,
                            const cudaChannelFormatDesc *Format, size_t Width,
                            size_t Height, unsigned Flags) {
  return cudaMalloc3DArray(Array, Format, {Width, Height, 0}, Flags);
}
cudaError_t cudaFreeArray(cudaArray_t Array) {
  std::unique_ptr<cudaArray> Owned(Array);
  return cudaFree(Array ? Array->Data : nullptr);
}
cudaError_t cudaMalloc3D(cudaPitchedPtr *Result, cudaExtent Size) {
  *Result = {nullptr, 0, Size.width, Size.height};
  return cudaMallocPitch(&Result->ptr, &Result->pitch, Size.width,
                         Size.height * Size.depth);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t To, size_t X, size_t Y,
                                const void *From, size_t Pitch, size_t Width,
                                size_t Height, cudaMemcpyKind Kind) {
  return cudaMemcpy2D(To->row(Y, 0) + X, To->Pitch, From, Pitch, Width, Height,
                      Kind);
}
cudaError_t cudaMemcpy2DFromArray(void *To, size_t Pitch,
                                  cudaArray_const_t From, size_t X, size_t Y,
                                  size_t Width, size_t Height,
                                  cudaMemcpyKind Kind) {
  return cudaMemcpy2D(To, Pitch, From->row(Y, 0) + X, From->Pitch, Width,
                      Height, Kind);
}
cudaError_t cudaMemcpyToArray(cudaArray_t To, size_t X, size_t Y,
                              const void *From, size_t Bytes,
                              cudaMemcpyKind Kind) {
  return cudaMemcpy(To->row(Y, 0) + X, From, Bytes, Kind);
}
cudaError_t cudaMemcpyFromArray(void *To, cudaArray_const_t From, size_t X,
                                size_t Y, size_t Bytes, cudaMemcpyKind Kind) {
  return cudaMemcpy(To, From->row(Y, 0) + X, Bytes, Kind);
}

/// The part of an array or of pitched memory that starts at \p At.
static Image cornerOf(cudaArray_t Array, const cudaPitchedPtr &Memory,
                      cudaPos At) {
  Image Whole{static_cast<char *>(Memory.ptr),
              {1, static_cast<uint32_t>(Memory.ysize), 1},
              Memory.pitch,
              {'b', 8}};
  if (Array)
    Whole = static_cast<const Image &>(*Array);
  Whole.Data = Whole.row(At.y, At.z) + At.x * Whole.texelBytes();
  return Whole;
}
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *P) {
  Image From = cornerOf(P->srcArray, P->srcPtr, P->srcPos);
  Image To = cornerOf(P->dstArray, P->dstPtr, P->dstPos);
  size_t Width = P->extent.width * std::max(From.texelBytes(), To.texelBytes());
  for (size_t Z = 0; Z < P->extent.depth; ++Z)
    if (cudaError_t Code =
            cudaMemcpy2D(To.row(0, Z), To.Pitch, From.row(0, Z), From.Pitch,
                         Width, P->extent.height, P->kind))
      return Code;
  return call();
}

static Image imageOf(const cudaResourceDesc &Resource) {
  if (Resource.resType == cudaResourceTypeArray)
    return static_cast<const Image &>(*Resource.res.array.array);
  if (Resource.resType == cudaResourceTypeMipmappedArray)
    unsupported("A mipmapped array");
  Image Result;
  if (Resource.resType == cudaResourceTypeLinear) {
    const auto &Linear = Resource.res.linear;
    Result = imageOf(Linear.desc,
                     Linear.sizeInBytes / imageOf(Linear.desc, 1).texelBytes());
    Result.Data = static_cast<char *>(Linear.devPtr);
  } else {
    const auto &Rows = Resource.res.pitch2D;
    Result = imageOf(Rows.desc, Rows.width, Rows.height);
    Result.Data = static_cast<char *>(Rows.devPtr);
    Result.Pitch = Rows.pitchInBytes;
  }
  checkRange(Result.row(Result.Size[1] - 1, 0),
             Result.Size[0] * Result.texelBytes());
  return Result;
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *Handle,
                                    const cudaResourceDesc *Resource) {
  static uint64_t Count = 0;
  return call([&] { textures()[ *Handle = ++Count] = {imageOf(*Resource)}; });
}
cudaError_t cudaCreateTextureObject(cudaTextureObject_t *Handle,
                                    const cudaResourceDesc *Resource,
                                    const cudaTextureDesc *Sampling,
                                    const cudaResourceViewDesc *View) {
  if (View || Sampling->sRGB)
    unsupported("A view of a resource, or sRGB,");
  if (cudaError_t Code = cudaCreateSurfaceObject(Handle, Resource))
    return Code;
  return call([&] {
    Texture &T = textures()[*Handle];
    T.NormalizesValues = Sampling->readMode == cudaReadModeNormalizedFloat &&
                         !T.Channel.isFloat();
    if (Resource->resType == cudaResourceTypeLinear)
      return;
    for (auto [Mode, Given] : llvm::zip(T.Outside, Sampling->addressMode))
      Mode = static_cast<Texture::Addressing>(Given);
    llvm::copy(Sampling->borderColor, T.BorderColor.begin());
    T.HasNormalizedCoordinates = Sampling->normalizedCoords;
    T.Interpolates = Sampling->filterMode == cudaFilterModeLinear;
  });
}
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t Handle) {
  return call([&] { textures().erase(Handle); });
}
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t Handle) {
  return cudaDestroyTextureObject(Handle);
}
