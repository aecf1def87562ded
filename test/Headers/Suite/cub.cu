// REQUIRES: tuning
// RUN: %ptx -std=c++17 %s -o - | %assembled | FileCheck %s
// RUN: %device --cuda-gpu-arch=sm_90 -O2 %s -o - | %assembled | FileCheck %s

#include <cub/block/block_discontinuity.cuh>
#include <cub/block/block_histogram.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/thread/thread_load.cuh>
#include <cub/warp/warp_merge_sort.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

using namespace cub;

template <class Algorithm> __device__ Algorithm with_storage() {
  __shared__ typename Algorithm::TempStorage storage;
  return Algorithm(storage);
}

// CHECK-LABEL: .entry k_warp_sum(
// CHECK: redux.sync.add
extern "C" __global__ void k_warp_sum(int *p) {
  *p = with_storage<WarpReduce<int>>().Sum(p[threadIdx.x]);
}

// CHECK-LABEL: .entry k_warp_scan(
// CHECK: shfl.sync.up
extern "C" __global__ void k_warp_scan(float *p) {
  with_storage<WarpScan<float>>().InclusiveSum(p[threadIdx.x], p[threadIdx.x]);
}

// CHECK-LABEL: .entry k_warp_sort(
// CHECK: bar.warp.sync
extern "C" __global__ void k_warp_sort(int (*p)[4]) {
  with_storage<WarpMergeSort<int, 4>>().Sort(
      p[threadIdx.x], [](int a, int b) { return a < b; });
}

// CHECK-LABEL: .entry k_block_sum(
// CHECK: shfl.sync.down
extern "C" __global__ void k_block_sum(double *p) {
  *p = with_storage<BlockReduce<double, 128>>().Sum(p[threadIdx.x]);
}

// CHECK-LABEL: .entry k_block_scan(
// CHECK: bar.sync
extern "C" __global__ void k_block_scan(int *p) {
  with_storage<BlockScan<int, 128>>().ExclusiveSum(p[threadIdx.x],
                                                   p[threadIdx.x]);
}

// CHECK-LABEL: .entry k_block_sort(
// CHECK: ld.shared.{{[bu]}}16
extern "C" __global__ void k_block_sort(unsigned (*p)[2]) {
  with_storage<BlockRadixSort<unsigned, 64, 2>>().Sort(p[threadIdx.x]);
}

// CHECK-LABEL: .entry k_block_vector_load(
// CHECK: ld.global{{.*}}.v{{[24]}}
extern "C" __global__ void k_block_vector_load(int *p) {
  int v[4];
  LoadDirectBlockedVectorized(threadIdx.x, p, v);
  *p = v[0] + v[1] + v[2] + v[3];
}

// CHECK-LABEL: .entry k_block_store(
// CHECK: st.shared
extern "C" __global__ void k_block_store(int *p, int n) {
  int v[2] = {n, -n};
  with_storage<BlockStore<int, 64, 2, BLOCK_STORE_TRANSPOSE>>().Store(p, v);
}

// CHECK-LABEL: .entry k_block_histogram(
// CHECK: atom{{.*}}.add
extern "C" __global__ void k_block_histogram(unsigned char (*p)[2],
                                             unsigned *bins) {
  with_storage<BlockHistogram<unsigned char, 64, 2, 256, BLOCK_HISTO_ATOMIC>>()
      .Histogram(p[threadIdx.x], bins);
}

// CHECK-LABEL: .entry k_thread_load(
// CHECK: ld.cg.v{{[24]}}
extern "C" __global__ void k_thread_load(int4 *p) {
  p[0] = ThreadLoad<LOAD_CG>(p + 1);
}
