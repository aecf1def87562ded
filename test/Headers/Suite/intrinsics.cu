// RUN: %ptx -std=c++17 %s -o - | %assembled | FileCheck %s
// RUN: %device --cuda-gpu-arch=sm_90 -O2 %s -o - | %assembled | FileCheck %s

// CHECK-LABEL: .entry k_shuffle(
// CHECK: shfl.sync.bfly
extern "C" __global__ void k_shuffle(double *p) {
  *p += __shfl_xor_sync(~0u, *p, 4);
}

// CHECK-LABEL: .entry k_ballot(
// CHECK: vote.sync.ballot
extern "C" __global__ void k_ballot(int *p) { *p = __ballot_sync(~0u, *p); }

// CHECK-LABEL: .entry k_match_any(
// CHECK: match.any.sync.b64
extern "C" __global__ void k_match_any(long long *p) {
  *p = __match_any_sync(~0u, *p);
}

// CHECK-LABEL: .entry k_signed_warp_sum(
// CHECK: redux.sync.add.s32
extern "C" __global__ void k_signed_warp_sum(int *p) {
  *p = __reduce_add_sync(~0u, *p) < 0;
}

// CHECK-LABEL: .entry k_block_count(
// CHECK: bar.red.popc
extern "C" __global__ void k_block_count(int *p) {
  *p = __syncthreads_count(*p);
}

// CHECK-LABEL: .entry k_load_cache_all(
// CHECK: ld.global.ca
extern "C" __global__ void k_load_cache_all(float4 *p) { p[0] = __ldca(p + 1); }

// CHECK-LABEL: .entry k_load_last_use(
// CHECK: ld.global.lu
extern "C" __global__ void k_load_last_use(char *p) { p[0] = __ldlu(p + 1); }

// CHECK-LABEL: .entry k_load_volatile(
// CHECK: ld.global.cv
extern "C" __global__ void k_load_volatile(uint2 *p) { p[0] = __ldcv(p + 1); }

// CHECK-LABEL: .entry k_store_write_back(
// CHECK: st.global.wb
extern "C" __global__ void k_store_write_back(double *p) { __stwb(p, 1); }

// CHECK-LABEL: .entry k_store_streaming(
// CHECK: st.global.cs
extern "C" __global__ void k_store_streaming(short2 *p) { __stcs(p, p[1]); }

// CHECK-LABEL: .entry k_byte_swap(
// CHECK: prmt.b32
extern "C" __global__ void k_byte_swap(unsigned *p) { *p = __nv_bswap32(*p); }

// CHECK-LABEL: .entry k_fast_tanh(
// CHECK: tanh.approx.f32
extern "C" __global__ void k_fast_tanh(float *p) { *p = __tanhf(*p); }

// CHECK-LABEL: .entry k_ieee_square_root(
// CHECK: sqrt.rn.f32
extern "C" __global__ void k_ieee_square_root(float *p) { *p = sqrtf(*p); }

// CHECK-LABEL: .entry k_ieee_in_libdevice(
// CHECK: sqrt.rn.f32
extern "C" __global__ void k_ieee_in_libdevice(float *p) {
  *p = hypotf(p[1], p[2]);
}

// CHECK-LABEL: .entry k_ieee_division(
// CHECK: div.rn.f32
extern "C" __global__ void k_ieee_division(float *p) { *p /= p[1]; }

// CHECK-LABEL: .entry k_exponent(
// CHECK: cvt.rn.f32
extern "C" __global__ void k_exponent(float *p) {
  *p = logb(p[1]) + scalbn(p[2], 3);
}

// CHECK-LABEL: .entry k_dot_product(
// CHECK: dp4a.s32.s32
extern "C" __global__ void k_dot_product(int *p) {
  *p = __dp4a(p[1], p[2], p[3]);
}

// CHECK-LABEL: .entry k_dynamic_programming(
// CHECK: max.s16x2
extern "C" __global__ void k_dynamic_programming(unsigned *p) {
  *p = __vimax3_s16x2(p[1], p[2], p[3]);
}

// CHECK-LABEL: .entry k_sleep(
// CHECK: nanosleep
extern "C" __global__ void k_sleep(unsigned *p) { __nanosleep(*p); }

// CHECK-LABEL: .entry k_clock_is_wide(
// CHECK: %clock64
extern "C" __global__ void k_clock_is_wide(long *p) { *p = clock(); }

// CHECK-LABEL: .entry k_array_new(
// CHECK: malloc
extern "C" __global__ void k_array_new(int **p, int n) {
  delete[] p[1];
  p[0] = new int[n];
}

// CHECK-LABEL: .entry k_aligned_malloc(
// CHECK: __cuda_syscall_aligned_malloc
extern "C" __global__ void k_aligned_malloc(void **p) {
  *p = __nv_aligned_device_malloc(64, 64);
}

// CHECK-LABEL: .entry k_assertion(
// CHECK: __assertfail
extern "C" __global__ void k_assertion(int *p) { assert(*p); }

// CHECK-LABEL: .entry k_texture(
// CHECK: tex.2d.v4.f32
extern "C" __global__ void k_texture(float *p, cudaTextureObject_t t) {
  *p = tex2D<float>(t, p[1], p[2]);
}

// CHECK-LABEL: .entry k_surface(
// CHECK: sust.b.2d
extern "C" __global__ void k_surface(int *p, cudaSurfaceObject_t s) {
  surf2Dwrite(*p, s, 0, 0);
}

// CHECK-LABEL: .entry k_wide_cas(
// CHECK: atom{{.*}}.cas{{.*}}.b128
extern "C" __global__ void k_wide_cas(int4 *p) {
  p[1] = atomicCAS(p, p[2], p[3]);
}

// CHECK-LABEL: .entry k_vector_add(
// CHECK: add.v2.f32
extern "C" __global__ void k_vector_add(float2 *p) { atomicAdd(p, p[1]); }

// CHECK-LABEL: .entry k_builtin_atomic(
// CHECK: atom{{.*}}.release.cta
extern "C" __global__ void k_builtin_atomic(int *p) {
  __nv_atomic_max(p, 3, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_BLOCK);
}
