// cp.async, barrier reductions and half arithmetic, in one block.

#ifndef __NVCC__
#define IN_SPACE(number) __attribute__((address_space(number)))
typedef __fp16 real16, pair __attribute__((vector_size(4)));
#endif

// Thread i copies i of 16 bytes, over shared memory that is not zero.
extern "C" __global__ void zero_fill(const uint4 *in, uint4 *out) {
  __shared__ uint4 tile[17];
  tile[threadIdx.x] = {~0u, ~0u, ~0u, ~0u};
  __syncthreads();
  __nvvm_cp_async_cg_shared_global_16((IN_SPACE(3) void *)&tile[threadIdx.x], (const IN_SPACE(1) void *)in, threadIdx.x);
  __nvvm_cp_async_wait_all();
  out[threadIdx.x] = tile[threadIdx.x];
}

extern "C" __global__ void reductions(int *out) {
  int i = threadIdx.x;
  out[0] = __nvvm_bar0_popc(i % 3 * 8);
  out[1] = __nvvm_bar0_and(i + 2);
  out[2] = __nvvm_bar0_and(i);
  out[3] = __nvvm_bar0_or(i == 77 ? 4 : 0);
  out[4] = __nvvm_bar0_or(i < 0);
}

extern "C" __global__ void halves(const float *in, float (*out)[6]) {
  float *row = out[threadIdx.x];
  pair x = __nvvm_ff2f16x2_rn(in[threadIdx.x + 1], in[threadIdx.x]);
  real16 a = x[0], b = x[1];
  row[0] = __nvvm_fma_rn_f16(a, b, a);
  row[1] = __nvvm_fma_rn_relu_f16x2(x, x, __nvvm_ff2f16x2_rn(-4, -4))[1];
  row[2] = __nvvm_fmin_f16(a, b);
  row[3] = __nvvm_fmax_f16(a, b);
  row[4] = __nvvm_fabs_f16(a);
  row[5] = __nvvm_fma_rn_sat_f16(a, b, 0.25f);
}
