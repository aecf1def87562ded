// A kernel, its launch, and a warning.
#include <cstdio>
#include <cuda_runtime.h>
#include <vector>

#warning "A warning must not cost a second compile."

__global__ void saxpy(int n, float a, const float *x, float *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    y[i] = a * x[i] + y[i];
}

int main() {
  std::vector<float> host(1024, 1.0f);
  size_t bytes = host.size() * sizeof(float);
  float *device = nullptr;
  cudaMalloc(&device, bytes);
  cudaMemcpy(device, host.data(), bytes, cudaMemcpyHostToDevice);
  saxpy<<<4, 256>>>(1024, 2.0f, device, device);
  cudaMemcpy(host.data(), device, bytes, cudaMemcpyDeviceToHost);
  std::printf("%f\n", host[0]);
}
