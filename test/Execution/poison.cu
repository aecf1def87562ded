// What LLVM would make poison of has the GPU's value, or on the host GCC's.

// DEFINE: %{build} = -arch=sm_90 -I%S/Inputs --no-compress -cudart=none -w  %s %runtime -o %t
// RUN: ptxlower-nvcc %{build} && %on-each-device %t
// RUN: ptxlower-nvcc %{build} -O2 && %on-each-device %t
// RUN: ptxlower-nvcc %{build} -G && %on-each-device %t
// Later versions of GCC fold other conversions.
// RUN: %if !corner %{ nvcc %{build} -O2 -DNVCC && %on-each-device %t %}

#include "verify.h"
#include <climits>
#include <cmath>

template <class T, int Bits> __host__ __device__ T mask() { return (T(1) << Bits) - 1; }
template <class T, class Real> __host__ __device__ T convert(Real x) { return x; }
__device__ unsigned shift(unsigned x, int n) { return x << n; }
__device__ int divide(int x, int y) { return x / y; }
__device__ int magnitude(int x) { return x < 0 ? -x : x; }
__device__ int hash(int x) { return x * 73856093; }
__device__ unsigned global = (1u << 32) - 1;

__host__ __device__ void onBothSides() {
  int best = INFINITY, far = -1e10;
  const unsigned all = (1u << 32) - 1;
  VERIFY(best == INT_MAX && far == INT_MIN && (unsigned)-1.f == 0 && (long long)1e30 == LLONG_MAX);
  VERIFY(all == ~0u && mask<unsigned, 32>() == ~0u && mask<unsigned long long, 64>() == ~0ull);
  VERIFY((-8 >> 32) == -1 && (8 >> 33) == 0);
}

__global__ void values(int *out, int x) {
  onBothSides();
  const unsigned char narrow = 300.f;
  VERIFY(narrow == 44 && (short)1e10 == -1 && convert<unsigned char>(256.f) == 0 && global == ~0u);
  VERIFY(abs(INT_MIN) == INT_MIN && __clz(0) == 32);

  unsigned long long widened = x * 19349663, called = hash(x);
  VERIFY(widened == (unsigned long long)(int)(1000u * 19349663u));
  VERIFY(called == (unsigned long long)(int)(1000u * 73856093u));
  VERIFY((long long)(int)((x ? ~0u : 0u) << 31) == INT_MIN);
  unsigned long long count = opaque((1ull << 32) + 3);
  VERIFY((count < 64 ? 1ull << count : 0) == 0 && (count < 32 ? 8u >> count : 0) == 0);

  // An index that has wrapped around steps backwards.
  size_t back = opaque(size_t(0)) - 1;
  out[0] = 1;
  (out + 1)[back] = 2;
  VERIFY(out[0] == 2);
}

// nvcc drops some of these stores itself. Here each happens, with some value.
__global__ void stores(int *out, int x) {
  out[0] = shift(1, 32);
  out[1] = x << 32;
  out[2] = divide(x, 0);
  out[3] = divide(INT_MIN, -1);
  out[4] = 1 / 0;
  out[5] = magnitude(INT_MIN);
  out[6] = __builtin_ctz(0);
  out[7] = (__int128)1e60;
#pragma unroll
  for (int i = 0; i <= 32; i += 32)
    out[8 + i / 32] = (1u << i) - 1;
}

// The last iteration tests an element that does not exist.
__global__ void offByOne(int *out, int x) {
  int values[4] = {1, 2, 3, 4};
  out[0] = 1;
  for (int i = 0; i <= 4; ++i)
    if (values[i] > x)
      out[1 + i] = 1;
}

int main() {
  int *out;
  cudaMallocManaged(&out, 10 * sizeof(int));
  onBothSides();
#if defined(__x86_64__)
  VERIFY(convert<int>(opaque(1e10)) == INT_MIN);
#endif
  values<<<1, 1>>>(out, 1000);
#ifndef __CUDACC_DEBUG__
  offByOne<<<1, 1>>>(out, 3);
  cudaDeviceSynchronize();
  VERIFY(out[0] == 1 && out[4] == 1);
#endif
#ifndef NVCC
  cudaDeviceSynchronize();
  for (int i = 0; i < 10; ++i)
    out[i] = 77;
  stores<<<1, 1>>>(out, 5);
  cudaDeviceSynchronize();
  for (int i = 0; i < 10; ++i)
    VERIFY(out[i] != 77);
  VERIFY(out[0] == 0 && out[1] == 0 && out[5] == INT_MIN && out[6] == 32 && out[9] == -1);
#endif
  return failures();
}
