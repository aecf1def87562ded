#pragma once

#ifdef __CUDA_ARCH__
#include "device_only.cuh"
#endif

struct Factor { char tag; double value; };
extern __device__ int offset;
__device__ int scale(int x, Factor by);
__global__ void negate(int *cells);
int sum(int *cells, int count);
extern "C" int length(const char *text);
