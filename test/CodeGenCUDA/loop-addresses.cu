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

// CHECK-LABEL: .entry outer_loop(
// CHECK: inline asm
// CHECK: neg.s32
// CHECK: Loop Header: Depth=1
// CHECK: atom{{.*}}.global.add.u32 %r{{[0-9]+}}, {{\[}}[[COUNTER:%rd[0-9]+]]],
// CHECK: ld.volatile.global.b32 %r{{[0-9]+}}, {{\[}}[[COUNTER]]+-4]
extern "C" __global__ void outer_loop(int *state, int *out, int n) {
  for (int i = 0; i < n; ++i) {
    int ticket = atomicAdd(state + 1, 1);
    while (*(volatile int *)state != ticket) {
    }
    out[i] = ticket;
  }
}

// The counter's value is needed, and the atomic's address varies.
// CHECK-LABEL: .entry left_alone(
// CHECK-NOT: {{neg.s32|inline asm}}
// CHECK: Loop Header: Depth=1
extern "C" __global__ void left_alone(int *state, int *out, int n) {
  for (int i = 0; i < n; ++i) {
    int ticket = atomicAdd(state + threadIdx.x, 1);
    while (*(volatile int *)state != ticket) {
    }
    out[i] = i;
  }
}

// CHECK-LABEL: .entry swaps_buffers(
// CHECK: Inner Loop Header
// CHECK-NOT: and.b32
// CHECK: st.shared.b32 {{\[}}[[MINE:%rd[0-9]+]]],
// CHECK-NOT: and.b32
// CHECK: st.shared.b32 {{\[}}[[MINE]]+512],
// CHECK-NOT: st.shared
extern "C" __global__ void swaps_buffers(float *p, float x, int n) {
  auto *buffers = (float(*)[128])tile;
  for (int step = 0; step <= n; ++step) {
    buffers[step % 2][threadIdx.x] = x;
    __syncthreads();
    if (step < n)
      x += buffers[step % 2][threadIdx.y];
  }
  *p = x;
}
