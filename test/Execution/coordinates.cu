// threadIdx and its kin are a uint3 or a dim3 to templates, references and auto.

// DEFINE: %{build} = -arch=sm_80 -cudart=none -Werror all-warnings %s -o %t %runtime
// RUN: ptxlower-nvcc %{build} && %on-each-device %t
// RUN: ptxlower-nvcc %{build} -G -rdc=true && %on-each-device %t
// RUN: nvcc %{build} && %on-each-device %t
// RUN: %ptx %s -o - | FileCheck %s --implicit-check-not=.local --implicit-check-not=.extern
// CHECK: %tid.y

#include <type_traits>

#ifndef __CUDA_ARCH__
extern "C" const uint3 threadIdx;
extern const dim3 blockDim;
#endif

static_assert(std::is_same_v<decltype(blockIdx), const uint3>);
static_assert(std::is_same_v<decltype(gridDim), const dim3>);

template <class A, class B, class = std::enable_if_t<std::is_same_v<B, dim3>>>
__device__ uint3 operator*(const A &a, B b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}

__device__ const unsigned &larger(const unsigned &a, const unsigned &b) { return a < b ? b : a; }

__global__ void number(unsigned *out) {
  auto thread = threadIdx;
  const uint3 &block = blockIdx;
  uint3 first = block * blockDim;
  auto [width, height, depth] = gridDim;
  unsigned x = first.x + thread.x, y = first.y + [] { return threadIdx.y; }();
  out[y * width * blockDim.x + x] = 100 * larger(threadIdx.x, threadIdx.y) + 10 * y + x + height - 2 * depth;
}

int main() {
  unsigned *out;
  cudaMallocManaged(&out, 6 * 4 * sizeof *out);
  cudaLaunchConfig_t shape = {};
  shape.gridDim = {2, 2};
  shape.blockDim = {3, 2};
  number<<<shape.gridDim, shape.blockDim>>>(out);
  cudaDeviceSynchronize();
  for (unsigned y = 0; y < 4; ++y)
    for (unsigned x = 0; x < 6; ++x)
      if (out[y * 6 + x] != 100 * max(x % 3, y % 2) + 10 * y + x)
        return 1;
}
