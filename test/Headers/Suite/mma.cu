// RUN: %ptx -std=c++17 %s -o - | %assembled | FileCheck %s
// RUN: %device --cuda-gpu-arch=sm_90 -O2 %s -o - | %assembled | FileCheck %s

#include <mma.h>
using namespace nvcuda::wmma;

template <int M, int N, int K, class Element, class In, class Sum>
__device__ void multiply(const In *in, Sum *out) {
  fragment<matrix_a, M, N, K, Element, row_major> a;
  fragment<matrix_b, M, N, K, Element, col_major> b;
  fragment<accumulator, M, N, K, Sum> c;
  load_matrix_sync(a, in, 128);
  load_matrix_sync(b, in, 128);
  load_matrix_sync(c, out, 32, mem_col_major);
  mma_sync(c, a, b, c);
  store_matrix_sync(out, c, 32, mem_row_major);
}

// CHECK-LABEL: .entry k_half_to_float(
// CHECK: wmma.mma.sync.aligned.row.col.m16n16k16.f32.f32
extern "C" __global__ void k_half_to_float(const half *in, float *out) {
  multiply<16, 16, 16, half>(in, out);
}

// CHECK-LABEL: .entry k_half_tall(
// CHECK: wmma.mma.sync.aligned.row.col.m32n8k16.f16.f16
extern "C" __global__ void k_half_tall(const half *in, half *out) {
  multiply<32, 8, 16, half>(in, out);
}

// CHECK-LABEL: .entry k_bfloat(
// CHECK: wmma.mma.sync.aligned.row.col.m8n32k16.f32.bf16
extern "C" __global__ void k_bfloat(const nv_bfloat16 *in, float *out) {
  multiply<8, 32, 16, nv_bfloat16>(in, out);
}

// CHECK-LABEL: .entry k_tf32(
// CHECK: wmma.mma.sync.aligned.row.col.m16n16k8.f32.tf32
extern "C" __global__ void k_tf32(const float *in, float *out) {
  multiply<16, 16, 8, precision::tf32>(in, out);
}

// CHECK-LABEL: .entry k_doubles(
// CHECK: wmma.mma.sync.aligned.row.col.m8n8k4.{{.*}}f64
extern "C" __global__ void k_doubles(const double *in, double *out) {
  multiply<8, 8, 4, double>(in, out);
}

// CHECK-LABEL: .entry k_bytes(
// CHECK: wmma.mma.sync.aligned.row.col.m16n16k16.s32.u8
extern "C" __global__ void k_bytes(const unsigned char *in, int *out) {
  multiply<16, 16, 16, unsigned char>(in, out);
}

// CHECK-LABEL: .entry k_nibbles(
// CHECK: wmma.mma.sync.aligned.row.col.m8n8k32.s32.s4
extern "C" __global__ void k_nibbles(const void *in, int *out) {
  multiply<8, 8, 32, experimental::precision::s4>(in, out);
}

// CHECK-LABEL: .entry k_bits(
// CHECK: wmma.mma.and.popc
extern "C" __global__ void k_bits(int *p) {
  using experimental::precision::b1;
  fragment<matrix_a, 8, 8, 128, b1, row_major> a;
  fragment<matrix_b, 8, 8, 128, b1, col_major> b;
  fragment<accumulator, 8, 8, 128, int> c;
  fill_fragment(c, 0);
  load_matrix_sync(a, p, 128);
  load_matrix_sync(b, p, 128);
  bmma_sync(c, a, b, c, experimental::bmmaBitOpAND);
  store_matrix_sync(p, c, 8, mem_row_major);
}

// CHECK-LABEL: .entry k_round_to_tf32(
// CHECK: cvt.rna.tf32.f32
extern "C" __global__ void k_round_to_tf32(float *p) {
  *p = __float_to_tf32(*p);
}
