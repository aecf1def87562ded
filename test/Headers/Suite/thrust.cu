// RUN: %ptx -std=c++17 %s -o - | %assembled | FileCheck %s
// RUN: %device --cuda-gpu-arch=sm_90 -O2 %s -o - | %assembled | FileCheck %s

#include <thrust/binary_search.h>
#include <thrust/complex.h>
#include <thrust/execution_policy.h>
#include <thrust/random.h>
#include <thrust/reduce.h>

// CHECK-LABEL: .entry k_sequential_sum(
// CHECK: add.{{(rn.)?}}f32
extern "C" __global__ void k_sequential_sum(float *p, int n) {
  *p = thrust::reduce(thrust::seq, p, p + n);
}

// CHECK-LABEL: .entry k_search(
// CHECK: setp.{{lt|ge|gt}}.s32
extern "C" __global__ void k_search(int *p, int n) {
  *p = *thrust::lower_bound(thrust::seq, p, p + n, p[1]);
}

// CHECK-LABEL: .entry k_complex_root(
// CHECK: sqrt.rn.f64
extern "C" __global__ void k_complex_root(thrust::complex<double> *p) {
  *p = sqrt(*p);
}

// CHECK-LABEL: .entry k_random_numbers(
// CHECK: cvt.rn.f32.u32
extern "C" __global__ void k_random_numbers(float *p, unsigned seed) {
  thrust::minstd_rand engine(seed);
  *p = thrust::uniform_real_distribution<float>()(engine);
}
