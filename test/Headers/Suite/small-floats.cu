// RUN: %ptx -std=c++17 %s -o - | %assembled | FileCheck %s
// RUN: %device --cuda-gpu-arch=sm_90 -O2 %s -o - | %assembled | FileCheck %s

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

// CHECK-LABEL: .entry k_half_operators(
// CHECK: add.f16
extern "C" __global__ void k_half_operators(half *p) { p[0] = p[1] + p[2]; }

// CHECK-LABEL: .entry k_half_relu(
// CHECK: fma.rn.relu.f16x2
extern "C" __global__ void k_half_relu(half2 *p) {
  p[0] = __hfma2_relu(p[1], p[2], p[3]);
}

// CHECK-LABEL: .entry k_half_compare(
// CHECK: set.gt.f16x2.f16x2
extern "C" __global__ void k_half_compare(half2 *p) {
  p[0] = __hgt2(p[1], p[2]);
}

// CHECK-LABEL: .entry k_half_pack(
// CHECK: cvt.rn.f16x2.f32
extern "C" __global__ void k_half_pack(half2 *p, float2 f) {
  *p = __float22half2_rn(f);
}

// CHECK-LABEL: .entry k_half_exponential(
// CHECK: ex2.approx
extern "C" __global__ void k_half_exponential(half *p) { *p = hexp(*p); }

// CHECK-LABEL: .entry k_half_atomic(
// CHECK: atom.add.noftz.f16x2
extern "C" __global__ void k_half_atomic(half2 *p) { atomicAdd(p, p[1]); }

// CHECK-LABEL: .entry k_half_read_only(
// CHECK: ld.global.nc.b16
extern "C" __global__ void k_half_read_only(half *p) { p[0] = __ldg(p + 1); }

// CHECK-LABEL: .entry k_half_shuffle(
// CHECK: shfl.sync.down
extern "C" __global__ void k_half_shuffle(half2 *p) {
  *p = __shfl_down_sync(~0u, *p, 1);
}

// CHECK-LABEL: .entry k_bfloat_fma(
// CHECK: fma.rn.bf16x2
extern "C" __global__ void k_bfloat_fma(nv_bfloat162 *p) {
  p[0] = __hfma2(p[1], p[2], p[3]);
}

// CHECK-LABEL: .entry k_bfloat_round(
// CHECK: cvt.rn.bf16.f32
extern "C" __global__ void k_bfloat_round(nv_bfloat16 *p, float f) { *p = f; }

// CHECK-LABEL: .entry k_bfloat_atomic(
// CHECK: atom.add.noftz.bf16
extern "C" __global__ void k_bfloat_atomic(nv_bfloat16 *p) {
  atomicAdd(p, p[1]);
}

// CHECK-LABEL: .entry k_bfloat_maximum(
// CHECK: max.NaN.bf16
extern "C" __global__ void k_bfloat_maximum(nv_bfloat16 *p) {
  p[0] = __hmax_nan(p[1], p[2]);
}

// CHECK-LABEL: .entry k_fp8_from_float(
// CHECK: cvt.rn.satfinite.e4m3x2.f32
extern "C" __global__ void k_fp8_from_float(__nv_fp8x2_e4m3 *p, float2 f) {
  *p = __nv_fp8x2_e4m3(f);
}

// CHECK-LABEL: .entry k_fp8_to_half(
// CHECK: cvt.rn.f16x2.e5m2x2
extern "C" __global__ void k_fp8_to_half(__nv_fp8_e5m2 *p, half *h) {
  *h = half(*p);
}
