// Values cross branches in the form that takes the fewest registers.

// REQUIRES: tuning
// RUN: %ptx %s -o - | %assembled | FileCheck %s

// CHECK-LABEL: .entry narrow_factors(
// CHECK-NOT: mul.lo.s64
// CHECK: mul.wide.s32
// CHECK: bra
// CHECK-NOT: mul.lo.s64
// CHECK: mul.wide.s32
// CHECK-NOT: mul.lo.s64
extern "C" __global__ void narrow_factors(volatile long long *p,
                                          volatile int *next, int a, int b) {
  long long wide = a;
  p[0] = wide * b;
  while (int factor = *next)
    p[1] = wide * factor;
}

// The block's index fits an int, and an unsigned factor may not.
// CHECK-LABEL: .entry mixed_signs(
// CHECK-DAG: mul.wide.s32
// CHECK-DAG: mul.lo.s64
// CHECK: ret;
extern "C" __global__ void mixed_signs(long long *p, int a, unsigned b) {
  p[0] = (long long)(int)blockIdx.x * a;
  p[1] = (long long)b * a;
}

// CHECK-LABEL: .entry early_sum(
// CHECK-COUNT-3: fma.rn.f32
// CHECK: bra
// CHECK: st.volatile
// CHECK: fma.rn.f32
// CHECK-NOT: fma.rn.f32
// CHECK: ret;
extern "C" __global__ void early_sum(volatile float *p, int n) {
  float sum = 0;
#pragma unroll 1
  for (int i = 0; i < n; ++i) {
    sum = fmaf(p[0], p[1], fmaf(p[2], p[3], fmaf(p[4], p[5], sum)));
    if (p[6] > 0)
      p[7] = 0;
    if (p[6] > 1)
      p[7] = 1;
    sum = fmaf(p[8], p[9], sum);
  }
  *p = sum;
}
