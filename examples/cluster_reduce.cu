// Sums an array. The four blocks of a cluster add into the shared memory of the
// first, so that each cluster makes just one atomic on global memory.

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace cg = cooperative_groups;

extern "C" __global__ void __cluster_dims__(4)
    cluster_reduce(const int *data, int size, int *total) {
  __shared__ int cluster_sum;
  cg::cluster_group cluster = cg::this_cluster();
  if (threadIdx.x == 0)
    cluster_sum = 0;
  cluster.sync();

  int sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < size;
       i += gridDim.x * blockDim.x)
    sum += data[i];
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  sum = cg::reduce(warp, sum, cg::plus<int>());
  if (warp.thread_rank() == 0)
    atomicAdd(cluster.map_shared_rank(&cluster_sum, 0), sum);
  cluster.sync();

  if (cluster.thread_rank() == 0)
    atomicAdd(total, cluster_sum);
}
