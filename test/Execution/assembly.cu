// Statements of assembly that share state. nvcc passes the same checks.

// DEFINE: %{build} = -arch=sm_90 -I%S/Inputs --no-compress -cudart=none -w  %s %runtime -o %t
// RUN: ptxlower-nvcc %{build} && %on-each-device %t
// RUN: nvcc %{build} -DNVCC && %on-each-device %t

#include "verify.h"

__device__ int loadShared(const int *p) {
  int v;
  asm("ld.shared.s32 %0, [%1];" : "=r"(v) : "r"((unsigned)__cvta_generic_to_shared(p)));
  return v;
}
__device__ int take(int *counter) {
  int v;
  asm("atom.add.s32 %0, [%1], 1;" : "=r"(v) : "l"(counter));
  return v;
}
__device__ int ticket;

__global__ void repeated(int n) {
  __shared__ int tile[32];
  tile[threadIdx.x] = n;
  __syncthreads();
  int before = loadShared(tile + 3);
  __syncthreads();
  tile[threadIdx.x] = 10 * n;
  __syncthreads();
  VERIFY(before + loadShared(tile + 3) == 11 * n);
  VERIFY(threadIdx.x || take(&ticket) + take(&ticket) == 1);
}

__global__ void declared(int *out, int flag, int n) {
#pragma unroll 1
  for (int i = 0; i < n; i++) {
    asm volatile(".reg .u32 own; mov.u32 own, %1; add.u32 %0, own, 1;" : "=r"(out[i]) : "r"(i));
    if (flag) out[i + n] = 3; else out[i + 2 * n] *= 5;
  }
}

#ifndef NVCC
// The wide sum needs the first statement's result, and the second needs the sum's.
__global__ void carries(unsigned x, unsigned __int128 wide) {
  unsigned low = __nvvm_add_cc_u32(x, x);
  wide += low;
  VERIFY(__nvvm_addc_u32(wide >> 64, 0) == 6);
}
#endif

int main() {
  repeated<<<1, 32>>>(4);
#ifndef NVCC
  carries<<<1, 1>>>(0x80000001, (unsigned __int128)5 << 64);
#endif
  return failures();
}
