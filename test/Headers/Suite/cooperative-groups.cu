// RUN: %ptx -std=c++17 %s -o - | %assembled | FileCheck %s
// RUN: %device --cuda-gpu-arch=sm_90 -O2 %s -o - | %assembled | FileCheck %s

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/barrier>

using namespace cooperative_groups;

template <int N> __device__ auto tile() {
  return tiled_partition<N>(this_thread_block());
}

// CHECK-LABEL: .entry k_block_sync(
// CHECK: {{bar|barrier}}.sync
extern "C" __global__ void k_block_sync() { this_thread_block().sync(); }

// CHECK-LABEL: .entry k_tile_shuffle(
// CHECK: shfl.sync.up
extern "C" __global__ void k_tile_shuffle(int *p) {
  *p = tile<8>().shfl_up(*p, 1);
}

// CHECK-LABEL: .entry k_tile_vote(
// CHECK: vote.sync.ballot
extern "C" __global__ void k_tile_vote(int *p) { *p = tile<16>().any(*p); }

// CHECK-LABEL: .entry k_coalesced(
// CHECK: activemask
extern "C" __global__ void k_coalesced(int *p) {
  *p = coalesced_threads().thread_rank();
}

// CHECK-LABEL: .entry k_labeled(
// CHECK: match.any.sync
extern "C" __global__ void k_labeled(int *p) {
  *p = labeled_partition(tile<32>(), *p).size();
}

// CHECK-LABEL: .entry k_reduce_integers(
// CHECK: redux.sync.max.s32
extern "C" __global__ void k_reduce_integers(int *p) {
  *p = reduce(tile<32>(), *p, greater<int>());
}

// CHECK-LABEL: .entry k_reduce_floats(
// CHECK: shfl.sync.bfly
extern "C" __global__ void k_reduce_floats(float *p) {
  *p = reduce(tile<32>(), *p, plus<float>());
}

// CHECK-LABEL: .entry k_reduce_many_warps(
// CHECK: redux.sync.add
extern "C" __global__ void k_reduce_many_warps(int *p) {
  *p = cooperative_groups::reduce(tile<128>(), *p, plus<int>());
}

// CHECK-LABEL: .entry k_scan(
// CHECK: shfl.sync.up
extern "C" __global__ void k_scan(int *p) {
  *p = exclusive_scan(tile<32>(), *p);
}

// CHECK-LABEL: .entry k_copy(
// CHECK: cp.async.cg.shared.global
extern "C" __global__ void k_copy(int4 *p) {
  __shared__ int4 to[64];
  auto block = this_thread_block();
  cooperative_groups::memcpy_async(block, to, p,
                                   cuda::aligned_size_t<16>(sizeof to));
  wait(block);
  *p = to[threadIdx.x];
}

// CHECK-LABEL: .entry k_grid_sync(
// CHECK: atom.add.release.gpu
extern "C" __global__ void k_grid_sync() { this_grid().sync(); }

// CHECK-LABEL: .entry k_cluster_sync(
// CHECK: barrier.cluster.wait
extern "C" __global__ void k_cluster_sync() { this_cluster().sync(); }

// CHECK-LABEL: .entry k_cluster_memory(
// CHECK: mapa
extern "C" __global__ void k_cluster_memory(int *p) {
  __shared__ int box;
  *p = *this_cluster().map_shared_rank(&box, 1);
}

// CHECK-LABEL: .entry k_cluster_rank(
// CHECK: %cluster_ctarank
extern "C" __global__ void k_cluster_rank(int *p) {
  *p = this_cluster().block_rank();
}
