// What C++ leaves undefined or lets a compiler assume, and CUDA code relies on.
// nvcc passes the same checks.

// DEFINE: %{runtime} = -L%toolkit/lib -L%toolkit/lib64 -l:libcudart.so.13 -Xlinker -rpath=%toolkit/lib:%toolkit/lib64
// RUN: %cuda --cuda-gpu-arch=sm_90 --cuda-include-ptx=all -O3 -Wno-return-type %s -o %t %{runtime}
// RUN: %on-each-device %t
// RUN: nvcc -arch=sm_90 -cudart=none -w %s -o %t.nvcc %{runtime}
// RUN: %on-each-device %t.nvcc

#include <climits>
#include <cstddef>
#include <cstdio>
#include <type_traits>

static_assert(alignof(std::max_align_t) == 16 && sizeof(std::max_align_t) == 32);

template <class T, class Real> __device__ T convert(Real x) { return x; }
__global__ void conversions(int *out) {
  out[0] = convert<int>(3e10f) == INT_MAX && convert<int>(-3e10) == INT_MIN;
  out[0] &= convert<unsigned>(-5.f) == 0 && convert<long long>(1e30f) == LLONG_MAX;
  out[0] &= convert<unsigned char>(300.f + out[1]) == 300 - 256;
}

__device__ int forgetful(int *p) { *p = 1; }
__global__ void missingReturn(int *out) { forgetful(out); }

__global__ void punning(int *out) {
  int i = out[1], j = out[2];
  ((float *)out)[8 + i] = 1;
  out[8 + j] = 0;
  out[0] = ((float *)out)[8 + i] == 0;
}

__device__ __forceinline__ int neighbour(int *__restrict__ mine, const int *__restrict__ theirs) {
  *mine = threadIdx.x + 1;
  __syncthreads();
  int seen = *theirs;
  __syncthreads();
  *mine = 0;
  return seen;
}
__global__ void restrictedHelper(int *out) {
  __shared__ int tile[2];
  if (neighbour(tile + threadIdx.x, tile + (threadIdx.x ^ 1)) == 2)
    out[0] = 1;
}

__device__ __noinline__ void fill(float *to, const int *from) { *(float4 *)to = *(const float4 *)from; }
__device__ __noinline__ void keep(char *p) { *(volatile char *)p = 0; }
__global__ void localVector(int *out) {
  char before[4];
  float cells[4];
  keep(before);
  fill(cells, out + 4);
  out[0] = cells[out[1]] == 0;
}

__global__ void power(int *out) {
  float x = 1.0000001f + out[1];
  static_assert(std::is_same_v<decltype(pow(x, 2)), double>);
  out[0] = std::pow(x, 1000000 + out[1]) == pow(double(x), 1000000.0 + out[1]);
}

__global__ void __cluster_dims__(1) mappedAlias(int *out) {
  __shared__ int cell;
  if (threadIdx.x == 0) {
    int *mapped = (int *)__cluster_map_shared_rank(&cell, out[1]);
    cell = 5;
    *mapped = 1;
    out[0] = cell;
  }
}

int main() {
  int *out, major, failures = 0, index = 0;
  cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
  if (major < 9)
    return 77;
  cudaMallocManaged(&out, 64);
  for (auto kernel : {conversions, missingReturn, punning, restrictedHelper, localVector, power, mappedAlias}) {
    cudaMemset(out, 0, 64);
    kernel<<<1, kernel == restrictedHelper ? 2 : 1>>>(out);
    if (cudaDeviceSynchronize() || *out != 1)
      failures += printf("kernel %d is wrong\n", index) > 0;
    ++index;
  }
  return failures;
}
