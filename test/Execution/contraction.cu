// A product has one value, unless all its uses are fused. nvcc passes the same checks.

// DEFINE: %{build} = -arch=sm_90 -I%S/Inputs --no-compress -cudart=none -w  %s %runtime -o %t
// RUN: ptxlower-nvcc %{build} && %on-each-device %t
// RUN: nvcc %{build} && %on-each-device %t
// RUN: ptxlower-nvcc -arch=sm_90 -I%S/Inputs -cubin %s -o %t.cubin
// RUN: cuobjdump -sass -fun excess %t.cubin | FileCheck %s --check-prefix=ROUNDED
// RUN: cuobjdump -sass -fun spread %t.cubin | FileCheck %s --check-prefix=FUSED

#include "verify.h"

// ROUNDED-NOT: FFMA
// ROUNDED: FMUL
// ROUNDED-NOT: FFMA
extern "C" __global__ void excess(float *p) { float s = p[0] * p[1]; p[3] = s >= p[2] ? s - p[2] : 0; }
// FUSED-NOT: FMUL
// FUSED-COUNT-2: FFMA
extern "C" __global__ void spread(float2 *p, float a, float b) { *p = {a * b + p->x, p->y - a * b}; }

template <class T> __device__ __noinline__ T cross(T x, T y) { return x * y - y * x; }
template <class T> __device__ __noinline__ T fraction(T x, T y) { T p = x * y; return p - floor(p); }
template <class T> __device__ __noinline__ T root(T x, T y, T t) { T s = x * y; return s >= t ? sqrt(s - t) : 0; }
template <class T> __device__ __noinline__ T belowTop(T x, T y) { T p = x * y; return p - fmax(p, x); }
template <class T> __device__ __noinline__ T error(T x, T y, T rounded) { return x * y - rounded; }

// ptxas fuses these two, and so must the simulator.
__device__ __noinline__ float errorInAssembly(float x, float y, float rounded) {
  float p;
  asm("mul.f32 %0, %1, %2;" : "=f"(p) : "f"(x), "f"(y));
  asm("sub.f32 %0, %1, %2;" : "=f"(x) : "f"(p), "f"(rounded));
  return x;
}

template <class T> __global__ void check(T x, T y) {
  T rounded = opaque(x * y);
  VERIFY(cross(x, y) == 0);
  VERIFY(fraction(opaque(T(1) / 3), opaque(T(3))) == 0);
  VERIFY(root(x, y, rounded) == 0 && root(-x, y, -rounded) == 0);
  VERIFY(belowTop(x, y) == 0);
  VERIFY(error(x, y, rounded) == fma(x, y, -rounded) && error(x, y, rounded) != 0);
  VERIFY(errorInAssembly(x, y, opaque(float(x) * float(y))) != 0);
}

// nvcc has the host compute these, which rounds them correctly.
__global__ void constants(float sine, double power) {
  float angle = 5;
  VERIFY(sinf(angle / 2) == sine && pow(0.7, 1.3) == power);
}

int main() {
  check<<<1, 1>>>(1.1f, 1.7f);
  check<<<1, 1>>>(1.1, 1.7);
  constants<<<1, 1>>>(sin(opaque(2.5)), pow(opaque(0.7), 1.3));
  return failures();
}
