// Reductions, stencils and other passes over arrays.
//
// kernel: reduce_shuffle grid=1024 block=256 n=4194304
// kernel: reduce_tree grid=1024 block=256 n=8388608
// kernel: stencil_ldg grid=64,64 block=32,8 n=2048
// kernel: transpose grid=128,128 block=32,8 n=4096
// kernel: half2_axpy grid=1024 block=256 n=4194304
// kernel: softmax_rows grid=4096 block=32 n=2048
// kernel: sgemm_tiles grid=32,32 block=16,16 n=2048
// kernel: nbody grid=64 block=256 n=16384
// kernel: cluster_exchange grid=1024 block=256 n=256

#include <cuda_fp16.h>

#define KERNEL extern "C" __global__ void
#define EACH(i, n)                                                             \
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (n);                 \
       i += gridDim.x * blockDim.x)

template <class Combine>
__device__ float across_warp(float value, Combine combine) {
#pragma unroll
  for (int distance = 16; distance; distance /= 2)
    value = combine(value, __shfl_xor_sync(~0u, value, distance));
  return value;
}

KERNEL reduce_shuffle(const float4 *__restrict__ in, const void *, float *total,
                      int n) {
  float sum = 0;
  EACH(i, n) {
    float4 v = in[i];
    sum += v.x + v.y + v.z + v.w;
  }
  sum = across_warp(sum, [](float a, float b) { return a + b; });
  if (threadIdx.x % 32 == 0)
    atomicAdd(total, sum);
}

KERNEL reduce_tree(const double *a, const double *b, double *sums, int n) {
  __shared__ double partial[256];
  double sum = 0;
  EACH(i, n) sum += a[i] * b[i];
  partial[threadIdx.x] = sum;
  for (unsigned width = 128; width; width /= 2) {
    __syncthreads();
    if (threadIdx.x < width)
      partial[threadIdx.x] += partial[threadIdx.x + width];
  }
  if (threadIdx.x == 0)
    sums[blockIdx.x] = partial[0];
}

KERNEL stencil_ldg(const float *in, const float *weights, float *out, int n) {
  int x = blockIdx.x * 32 + threadIdx.x,
      top = (blockIdx.y * 8 + threadIdx.y) * 4;
  if (x == 0 || x == n - 1)
    return;
  for (int y = max(top, 1); y < min(top + 4, n - 1); ++y) {
    float sum = 0;
#pragma unroll
    for (int i = 0; i < 9; ++i)
      sum +=
          __ldg(weights + i) * __ldg(in + (y + i / 3 - 1) * n + x + i % 3 - 1);
    out[y * n + x] = sum;
  }
}

KERNEL transpose(const float *in, const void *, float *out, int n) {
  __shared__ float tile[32][33];
  int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
  for (int j = 0; j < 32; j += 8)
    tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * n + x];
  __syncthreads();
  x = blockIdx.y * 32 + threadIdx.x;
  y = blockIdx.x * 32 + threadIdx.y;
  for (int j = 0; j < 32; j += 8)
    out[(y + j) * n + x] = tile[threadIdx.x][threadIdx.y + j];
}

struct __align__(16) Half8 {
  half2 pairs[4];
};

KERNEL half2_axpy(const Half8 *__restrict__ x, const Half8 *__restrict__ y,
                  Half8 *__restrict__ out, int n) {
  half2 scale = __float2half2_rn(1.5f), zero = __float2half2_rn(0);
  EACH(i, n) {
    Half8 a = x[i], b = y[i];
#pragma unroll
    for (int j = 0; j < 4; ++j)
      a.pairs[j] = __hmax2(__hfma2(scale, a.pairs[j], b.pairs[j]), zero);
    out[i] = a;
  }
}

KERNEL softmax_rows(const float *in, const void *, float *out, int n) {
  in += (size_t)blockIdx.x * n;
  out += (size_t)blockIdx.x * n;
  float top = -INFINITY, sum = 0;
  for (int i = threadIdx.x; i < n; i += 32)
    top = fmaxf(top, in[i]);
  top = across_warp(top, [](float a, float b) { return fmaxf(a, b); });
  for (int i = threadIdx.x; i < n; i += 32)
    sum += __expf(in[i] - top);
  float scale = 1 / across_warp(sum, [](float a, float b) { return a + b; });
  for (int i = threadIdx.x; i < n; i += 32)
    out[i] = __expf(in[i] - top) * scale;
}

// Each thread computes 4 x 4 values of a 64 x 64 tile.
KERNEL sgemm_tiles(const float *a, const float *b, float *c, int n) {
  __shared__ __align__(16) float as[16][64], bs[16][64];
  int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * 64,
      column = blockIdx.x * 64;
  float sums[4][4] = {};
  for (int k = 0; k < n; k += 16) {
#pragma unroll
    for (int i = 0; i < 4; ++i)
      as[tx][ty * 4 + i] = a[(row + ty * 4 + i) * n + k + tx];
    *(float4 *)&bs[ty][tx * 4] =
        *(const float4 *)&b[(k + ty) * n + column + tx * 4];
    __syncthreads();
#pragma unroll
    for (int depth = 0; depth < 16; ++depth)
#pragma unroll
      for (int i = 0; i < 16; ++i)
        sums[i / 4][i % 4] +=
            as[depth][ty * 4 + i / 4] * bs[depth][tx * 4 + i % 4];
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < 4; ++i)
    *(float4 *)&c[(row + ty * 4 + i) * n + column + tx * 4] = {
        sums[i][0], sums[i][1], sums[i][2], sums[i][3]};
}

KERNEL nbody(const float4 *bodies, const void *, float4 *forces, int n) {
  __shared__ float4 tile[256];
  float4 me = bodies[blockIdx.x * 256 + threadIdx.x], force = {};
  for (int first = 0; first < n; first += 256) {
    tile[threadIdx.x] = bodies[first + threadIdx.x];
    __syncthreads();
#pragma unroll 8
    for (int j = 0; j < 256; ++j) {
      float x = tile[j].x - me.x, y = tile[j].y - me.y, z = tile[j].z - me.z;
      float inverse = rsqrtf(x * x + y * y + z * z + 0.01f);
      float pull = tile[j].w * inverse * inverse * inverse;
      force.x += x * pull;
      force.y += y * pull;
      force.z += z * pull;
    }
    __syncthreads();
  }
  forces[blockIdx.x * 256 + threadIdx.x] = force;
}

// Each block reads its neighbour's shared memory, round a ring of four.
KERNEL __cluster_dims__(4, 1, 1)
    cluster_exchange(const float *in, const void *, float *out, int n) {
  __shared__ float mine[2][256];
  float value = in[blockIdx.x * 256 + threadIdx.x];
  auto *theirs = (float (*)[256])__cluster_map_shared_rank(
      mine, (__clusterRelativeBlockRank() + 1) % 4);
  for (int step = 0; step <= n; ++step) {
    mine[step % 2][threadIdx.x] = value;
    __cluster_barrier_arrive();
    __cluster_barrier_wait();
    if (step < n)
      value += theirs[step % 2][threadIdx.x];
  }
  out[blockIdx.x * 256 + threadIdx.x] = value;
}
