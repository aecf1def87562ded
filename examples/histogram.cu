// A histogram of bytes. Each block counts in shared memory, where block-scoped
// atomics are enough, and then adds its counts to the total.

constexpr int Bins = 256;

extern "C" __global__ void histogram(const unsigned char *data, int size,
                                     unsigned *total) {
  __shared__ unsigned counts[Bins];
  for (int bin = threadIdx.x; bin < Bins; bin += blockDim.x)
    counts[bin] = 0;
  __syncthreads();

  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < size;
       i += gridDim.x * blockDim.x)
    atomicAdd_block(&counts[__ldg(data + i)], 1);
  __syncthreads();

  for (int bin = threadIdx.x; bin < Bins; bin += blockDim.x)
    if (counts[bin])
      atomicAdd(&total[bin], counts[bin]);
}
