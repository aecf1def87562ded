// Each fault is reported once, at the user's line, at any level and without -g.
// RUN: for flags in -O0 -O2 '-O3 -g'; do \
// RUN:   not %device --cuda-gpu-arch=sm_90 $flags %s -o %t 2>&1 | grep error: | sort -t: -k2n | FileCheck %s --implicit-check-not=error: && \
// RUN:   not ptxlower $flags %s -o %t 2>&1 | grep error: | sort -t: -k2n | FileCheck %s --implicit-check-not=error: || exit 1; \
// RUN: done
// RUN: not test -e %t

#include <mma.h>
__constant__ int table[4];
__shared__ __align__(16) int tile[256];

__global__ void constant(int n) {
  if (n)
    // CHECK: after-inlining.cu:[[@LINE+1]]:5: error: the address of this atomic operation points to constant memory
    atomicCAS(table + n, 1, 2);
}

__global__ void loads(int *out) {
  int local = *out;
  // CHECK: after-inlining.cu:[[@LINE+1]]:{{.*}} error: the address of this read-only load points to local memory, but must point to global memory
  out[0] = __ldg(&local);
  // CHECK: after-inlining.cu:[[@LINE+1]]:{{.*}} error: '__nvvm_ldu_i': address points to shared memory
  out[1] = __nvvm_ldu_i(tile);
}

__global__ void swapped(int *global) {
  // CHECK-DAG: after-inlining.cu:[[@LINE+2]]:{{.*}} error: {{.*}} destination points to global memory, but must point to shared memory
  // CHECK-DAG: after-inlining.cu:[[@LINE+1]]:{{.*}} error: {{.*}} source points to shared memory
  __nv_memcpy_async_shared_global_16(global, tile, 16);
}

__global__ void matrices(const half *global, float *out) {
  using namespace nvcuda::wmma;
  half local[256];
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  // CHECK: after-inlining.cu:[[@LINE+1]]:3: error: {{.*}} source points to local memory, but must point to global or shared memory
  load_matrix_sync(a, local, 16);
  // CHECK: after-inlining.cu:[[@LINE+1]]:3: error: {{.*}} stride 17 is not a multiple of 8
  load_matrix_sync(a, global, 17);
}

__global__ void misaligned(int n) {
  // CHECK: after-inlining.cu:[[@LINE+1]]:3: error: {{.*}} is misaligned: it must be aligned to 8 bytes
  atomicAdd((unsigned long long *)(tile + 2 * n + 1), 1);
}
