// Textures, surfaces, cooperative launches, variadic calls, the heap and the carry flag give their documented values.

// DEFINE: %{build} = -arch=sm_80 -cudart=none %s -o %t %runtime
// RUN: ptxlower-nvcc %{build} && %on-each-device %t && env PTXSIM_LOCKSTEP=1 %on-simulator %t
// RUN: nvcc %{build} && %on-each-device %t

#include <cassert>
#include <cooperative_groups.h>
#include <cstdarg>

__global__ void edit(cudaSurfaceObject_t surface) {
  assert(surf2Dread<float>(surface, 4, 1) == 5);
  assert(surf2Dread<float>(surface, 40, 1, cudaBoundaryModeClamp) == 7);
  assert(surf2Dread<float>(surface, 0, 2, cudaBoundaryModeZero) == 0);
  surf2Dwrite(30.f, surface, 12, 0);
}

__global__ void read(cudaTextureObject_t clamped, cudaTextureObject_t wrapped, cudaTextureObject_t blended,
                     cudaTextureObject_t bytes) {
  assert(tex2D<float>(clamped, 2.9f, 1.f) == 6 && tex2D<float>(clamped, 9, -1) == 30);
  assert(tex2D<float>(wrapped, 1.3f, -0.25f) == 5);
  assert(tex2D<float>(blended, 1.75f, 1) == 3.25f);
  float4 corners = tex2Dgather<float4>(clamped, 1, 1);
  assert(corners.x == 4 && corners.y == 5 && corners.z == 1 && corners.w == 0);
  float2 pair = tex1Dfetch<float2>(bytes, 1);
  assert(pair.x == 1 && pair.y == 0 && tex1Dfetch<float2>(bytes, 2).x == 0);
}

__global__ void allocate() {
  void *block = __nv_aligned_device_malloc(8, 1 << 16);
  assert(block && reinterpret_cast<size_t>(block) % (1 << 16) == 0);
  free(block);
}

__global__ void together(int *count) {
  atomicAdd(count, 1);
  cooperative_groups::this_grid().sync();
  assert(*(volatile int *)count == 6 * 32);
}

__device__ __noinline__ double sum(int count, ...) {
  va_list values;
  va_start(values, count);
  double total = 0;
  for (int i = 0; i < count; ++i)
    total += i % 2 ? va_arg(values, double) : va_arg(values, int);
  va_end(values);
  return total;
}

struct Empty {};
__device__ Empty nothing[1] = {};

__global__ void compute(unsigned __int128 wide) {
  assert(sum(3, threadIdx.x, 0.5, 7) == 7.5 && sum(threadIdx.x) == 0);
  unsigned __int128 divisor = wide >> 70 | 1;
  assert((wide * 3 + 2) / wide == 3 && wide / divisor * divisor + wide % divisor == wide && wide % divisor < divisor);
}

cudaTextureObject_t texture(const cudaResourceDesc &resource, const cudaTextureDesc &sampling) {
  cudaTextureObject_t made = 0;
  cudaCreateTextureObject(&made, &resource, &sampling, nullptr);
  return made;
}

int main() {
  float values[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  cudaResourceDesc image{cudaResourceTypeArray}, line{cudaResourceTypeLinear};
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMallocArray(&image.res.array.array, &format, 4, 2, cudaArraySurfaceLoadStore | cudaArrayTextureGather);
  cudaMemcpy2DToArray(image.res.array.array, 0, 0, values, 16, 16, 2, cudaMemcpyHostToDevice);
  cudaSurfaceObject_t surface;
  cudaCreateSurfaceObject(&surface, &image);
  edit<<<1, 1>>>(surface);

  int *memory, bytes = 0x00ff0101;
  cudaMalloc(&memory, 4);
  cudaMemcpy(memory, &bytes, 4, cudaMemcpyHostToDevice);
  line.res.linear = {memory, cudaCreateChannelDesc<uchar2>(), 4};
  cudaTextureDesc clamped{{cudaAddressModeClamp, cudaAddressModeClamp}}, wrapped{}, blended = clamped, scaled{};
  wrapped.normalizedCoords = 1;
  blended.filterMode = cudaFilterModeLinear;
  scaled.readMode = cudaReadModeNormalizedFloat;
  read<<<1, 1>>>(texture(image, clamped), texture(image, wrapped), texture(image, blended), texture(line, scaled));

  cudaMemset(memory, 0, 4);
  void *arguments[] = {&memory};
  cudaLaunchCooperativeKernel((void *)together, 6, 32, arguments);
  compute<<<1, 1>>>((unsigned __int128)0x1edcba9876543210 << 64 | 0x0f1e2d3c4b5a6978);
  allocate<<<1, 1>>>();
  return cudaDeviceSynchronize() || cudaGetLastError();
}
