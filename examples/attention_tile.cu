// One warp computes softmax(Q * K^T / 8) * V for 16 queries and 64 keys, with
// ldmatrix and mma.sync. The scores never leave the registers.
//
// Q is 16 x 64, K and V are 64 x 64, all half and row-major; the output is
// 16 x 64, of floats. Launch one block of 32 threads.

#include <cuda_fp16.h>

constexpr int Size = 64, Pitch = Size + 8;

static __device__ void stage(half (*tile)[Pitch], const half *from, int rows) {
  for (int piece = threadIdx.x; piece < rows * Size / 8; piece += 32)
    *(int4 *)&tile[piece / 8][piece % 8 * 8] = ((const int4 *)from)[piece];
}

// Four neighbouring lanes hold one row of a fragment.
template <class Combine>
static __device__ float across_row(float value, Combine combine) {
  value = combine(value, __shfl_xor_sync(~0u, value, 1));
  return combine(value, __shfl_xor_sync(~0u, value, 2));
}

extern "C" __global__ void __launch_bounds__(32)
    attention_tile(const half *q, const half *k, const half *v, float *out) {
  __shared__ __align__(16) half queries[16][Pitch], keys[Size][Pitch],
      values[Size][Pitch];
  stage(queries, q, 16);
  stage(keys, k, Size);
  stage(values, v, Size);
  __syncwarp();

  // Fragment [j] has columns 8j to 8j + 7: two of a row, two of the row 8
  // below.
  int lane = threadIdx.x;
  float scores[8][4] = {};
#pragma unroll
  for (int depth = 0; depth < Size; depth += 16) {
    unsigned a[4], b[2];
    __nvvm_ldmatrix_m8n8_x4_b16(a, &queries[lane % 16][depth + lane / 16 * 8]);
#pragma unroll
    for (int j = 0; j < 8; ++j) {
      __nvvm_ldmatrix_m8n8_x2_b16(
          b, &keys[8 * j + lane % 8][depth + lane / 8 % 2 * 8]);
      __nvvm_mma_m16n8k16_f32_f16_f16_f32(scores[j], a, b, scores[j]);
    }
  }

  // The weights come out in just the layout of an A operand.
  half2 weights[8][2];
  float totals[2];
#pragma unroll
  for (int r = 0; r < 2; ++r) {
    float top = -INFINITY, total = 0;
#pragma unroll
    for (int j = 0; j < 8; ++j)
      top = fmaxf(top, fmaxf(scores[j][2 * r], scores[j][2 * r + 1]));
    top = across_row(top, [](float x, float y) { return fmaxf(x, y); });
#pragma unroll
    for (int j = 0; j < 8; ++j) {
      float left = __expf((scores[j][2 * r] - top) / 8),
            right = __expf((scores[j][2 * r + 1] - top) / 8);
      weights[j][r] = __floats2half2_rn(left, right);
      total += left + right;
    }
    totals[r] = across_row(total, [](float x, float y) { return x + y; });
  }

#pragma unroll
  for (int j = 0; j < 8; ++j) {
    float sums[4] = {};
#pragma unroll
    for (int key = 0; key < Size; key += 16) {
      unsigned a[4], b[2];
      memcpy(a, weights[key / 8], sizeof a);
      __nvvm_ldmatrix_m8n8_x2_trans_b16(b, &values[key + lane % 16][8 * j]);
      __nvvm_mma_m16n8k16_f32_f16_f16_f32(sums, a, b, sums);
    }
    for (int r = 0; r < 2; ++r)
      *(float2 *)&out[(lane / 4 + 8 * r) * Size + 8 * j + lane % 4 * 2] = {
          sums[2 * r] / totals[r], sums[2 * r + 1] / totals[r]};
  }
}
