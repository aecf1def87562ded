// What the host can see of a kernel, and code that nvcc takes without a word.

// RUN: %device --cuda-gpu-arch=sm_90 -O3 -Werror -DN=4 -DV=2 -DX=1 -D_GLIBCXX_ASSERTIONS %s -o - | %assembled | FileCheck %s
// RUN: ptxlower --cuda-gpu-arch=sm_90 -Werror -DN=4 -DV=2 -DX=1 -D_GLIBCXX_ASSERTIONS %s -o - | %assembled | FileCheck %s
// RUN: %cuda --cuda-gpu-arch=sm_90 --cuda-host-only -fsyntax-only -Werror -DN=4 -DV=2 -DX=1 %s
// RUN: not %ptx -DN=4 -DV=2 -DX=1 -DAMBIGUOUS %s -o %t 2>&1 | FileCheck %s --check-prefix=ERROR

#include <array>

bool usable(double x) { return isfinite(x) && !isnan(x); }

static __constant__ int gain = 11;
static __device__ int bias = 12;
static __constant__ const int fixed = 13;

// CHECK-LABEL: .entry statics(
// CHECK-DAG: ld.const{{.*}}gain
// CHECK-DAG: ld.global{{.*}}bias
// CHECK-DAG: st.global{{.*}}, 20;
extern "C" __global__ void statics(int *p) {
  p[0] = gain;
  p[2] = bias;
  p[4] = fixed + N + V + X;
}

// CHECK-LABEL: .entry store_before_trap(
// CHECK: st.global{{.*}}, 17;
extern "C" __global__ void store_before_trap(int *status, int n) {
  *status = 17;
  if (n < 0)
    __trap();
  *status = 0;
}

// CHECK-LABEL: .entry checked_index(
// CHECK: trap;
extern "C" __global__ void checked_index(int *p, std::array<int, 4> cells) { *p = cells[*p]; }

extern "C" __global__ void unrolling(float *p, const int *next) {
#pragma unroll
  for (int i = 0; i >= 0; i = next[i])
    p[i] = 0;
#pragma unroll(4)
  for (int i = 0; i < 8; ++i)
    p[i] += 1;
}

#ifdef AMBIGUOUS
// ERROR: dialect.cu:[[#@LINE+1]]:{{.*}}write '%%r1' for a register
__global__ void k(int *p) { asm("{ .reg .u32 %r1; add.u32 %0, %1, %r1; }" : "=r"(*p) : "r"(1)); }
#endif
