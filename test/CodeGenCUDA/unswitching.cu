// A loop is unswitched only on a condition that all lanes share.

// RUN: ptxlower-nvcc -arch=sm_90 -ptx %s -o - | %assembled | FileCheck %s --implicit-check-not=ld.volatile

__shared__ volatile int slot;
#define LOOP(test)                    \
  int sum = 0;                        \
  _Pragma("unroll 1")                 \
  for (int i = 0; i < n; i++) {       \
    if (test) slot = in[i];           \
    sum += slot;                      \
  }                                   \
  out[threadIdx.x] = sum;
#define KERNEL(name) extern "C" __global__ void name(const int *__restrict__ in, int *out, int n, int flag)

// CHECK-LABEL: .entry by_lane(
// CHECK: ld.volatile
KERNEL(by_lane) { LOOP(threadIdx.x == 0) }

// CHECK-LABEL: .entry by_loaded_value(
// CHECK: ld.volatile
KERNEL(by_loaded_value) { bool mine = in[threadIdx.x]; LOOP(mine) }

// CHECK-LABEL: .entry by_earlier_branch(
// CHECK: ld.volatile
KERNEL(by_earlier_branch) {
  int chosen = flag;
  if (threadIdx.x & 1) chosen = n, out[1] = 0;
  LOOP(chosen == 5)
}

// CHECK-LABEL: .entry by_earlier_loop(
// CHECK: ld.volatile
KERNEL(by_earlier_loop) {
  int steps = 0;
  while (in[steps] < threadIdx.x) ++steps;
  LOOP(steps & 1)
}

// CHECK-LABEL: .entry by_parameter(
// CHECK-COUNT-2: ld.volatile
KERNEL(by_parameter) { LOOP(flag + blockIdx.x == 3) }
