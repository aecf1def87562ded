// CUB's and Thrust's device algorithms and cooperative groups, in one program.

#include <cooperative_groups.h>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <thrust/device_vector.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>

__global__ void reverse(int *values) {
  auto block = cooperative_groups::this_thread_block();
  int mine = values[block.thread_rank()];
  block.sync();
  values[block.size() - 1 - block.thread_rank()] = mine;
}

int main() {
  thrust::device_vector<int> in(256), out(256), scratch(1 << 20);
  size_t bytes = scratch.size();
  thrust::sequence(in.begin(), in.end());
  reverse<<<1, 256>>>(in.data().get());
  cub::DeviceRadixSort::SortKeys(scratch.data().get(), bytes, in.data().get(), out.data().get(), 256);
  cub::DeviceReduce::Sum(scratch.data().get(), bytes, out.data().get(), in.data().get(), 256);
  thrust::inclusive_scan(out.begin(), out.end(), out.begin());
  return out[3] != 6 || in[0] != 255 * 128;
}
