#include "parts.cuh"

__device__ int offset = 1;
__device__ int scale(int x, Factor by) { return x * by.value + by.tag + offset; }
__global__ void negate(int *cells) { cells[threadIdx.x] *= -1; }
