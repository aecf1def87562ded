// A small kernel behind three large headers.

#include <cooperative_groups.h>
#include <cuda_pipeline.h>
#include <mma.h>
using namespace nvcuda;
extern "C" __global__ void k(const half *in, float *o) {
  __shared__ __align__(32) half tile[256];
  __pipeline_memcpy_async(tile + 8 * threadIdx.x, in + 8 * threadIdx.x, 16);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  cooperative_groups::this_thread_block().sync();
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> b;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> c;
  fill_fragment(c, 0.f);
  load_matrix_sync(a, tile, 16);
  load_matrix_sync(b, tile, 16);
  mma_sync(c, a, b, c);
  store_matrix_sync(o, c, 16, wmma::mem_row_major);
}
