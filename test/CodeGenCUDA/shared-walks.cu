// REQUIRES: tuning
// RUN: %device --cuda-gpu-arch=sm_90 -O3 %s -o - | %assembled | FileCheck %s
// RUN: ptxlower %s -o - | %assembled | FileCheck %s

// loops_as_unoptimized.py checks what such loops compute.

__shared__ float tile[256];

// CHECK-LABEL: .entry walks_shared(
// CHECK: Inner Loop Header
// CHECK-NOT: mul.wide
// CHECK: bra
extern "C" __global__ void walks_shared(float *p, float x) {
  tile[threadIdx.x] = x;
  __syncthreads();
#pragma unroll 2
  for (int i = 0; i < 256; ++i)
    x = x * x + tile[i];
  *p = x;
}

// A 64-bit counter would cost more than the index.
// CHECK-LABEL: .entry walks_global(
// CHECK: Inner Loop Header
// CHECK: mul.wide
extern "C" __global__ void walks_global(float *p, float x) {
#pragma unroll 2
  for (int i = 0; i < 256; ++i)
    x = x * x + p[i];
  *p = x;
}
