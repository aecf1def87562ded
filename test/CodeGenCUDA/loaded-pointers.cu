// REQUIRES: tuning
// RUN: %device --cuda-gpu-arch=sm_90 -O3 %s -o - | %assembled | FileCheck %s
// RUN: %ptx %s -o - | %assembled | FileCheck %s
// RUN: %ptx -rdc=true %s -o - | FileCheck %s --check-prefix=UNKNOWN
// RUN: %ptx -DPUBLISH %s -o - | %assembled | FileCheck %s --check-prefix=UNKNOWN

// CHECK-LABEL: .entry from_table(
// CHECK: st.global.b32
// UNKNOWN-LABEL: .entry from_table(
// UNKNOWN: st.b32
extern "C" __global__ void from_table(int **table) { *table[threadIdx.x] = 1; }

// CHECK-LABEL: .entry stores_shared_address(
// CHECK: st.b32
extern "C" __global__ void stores_shared_address(int **table) {
  __shared__ int word;
  table[threadIdx.x] = &word;
  __syncthreads();
  *table[0] = 1;
}

// CHECK-LABEL: .entry stores_local_address(
// CHECK: st.b32
extern "C" __global__ void stores_local_address(int **table) {
  int word = 0;
  table[threadIdx.x] = &word;
  *table[0] = 1;
  *table[1] = word;
}

__device__ __noinline__ void keep(int **table, int *address) { table[1] = address; }

// CHECK-LABEL: .entry callee_stores_address(
// CHECK: st.b32
extern "C" __global__ void callee_stores_address(int **table) {
  __shared__ int word;
  keep(table, &word);
  *table[0] = 1;
}

__device__ __noinline__ void own(int **table) {
  __shared__ int word;
  table[1] = &word;
}

// CHECK-LABEL: .entry callee_stores_own_address(
// CHECK: st.b32
extern "C" __global__ void callee_stores_own_address(int **table) {
  own(table);
  *table[0] = 1;
}

#ifdef PUBLISH
// This address is still good in the next kernel.
__constant__ int constant;
extern "C" __global__ void publish(const int **table) { *table = &constant; }
#endif
