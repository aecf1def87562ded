// A kernel on CUB's block primitives, a device-wide sum, and a warning.
#include <cstdio>
#include <cub/cub.cuh>

#warning "A warning must not cost a second compile."

__global__ void blockSums(const float *in, float *sums) {
  using Reduce = cub::BlockReduce<float, 256>;
  __shared__ Reduce::TempStorage storage;
  float sum = Reduce(storage).Sum(in[blockIdx.x * 256 + threadIdx.x]);
  if (threadIdx.x == 0)
    sums[blockIdx.x] = sum;
}

int main() {
  float *data = nullptr;
  size_t bytes = 1 << 16;
  cudaMalloc(&data, 1 << 20);
  blockSums<<<64, 256>>>(data, data + 16384);
  cub::DeviceReduce::Sum(data + 32768, bytes, data + 16384, data, 64);
  std::printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
}
