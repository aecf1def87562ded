// A small kernel, without includes.

extern "C" __global__ void k(float *y, const float *x, float a, int n, int *c) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    y[i] = a * x[i] + y[i];
    atomicAdd(c, 1);
  }
}
