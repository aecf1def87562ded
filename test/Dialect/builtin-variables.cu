// RUN: %rule %s
//--- global
#ifndef __CUDA_ARCH__
extern const uint3 threadIdx; // shown
extern const dim3 blockDim;
#endif
//--- device
return threadIdx.x + blockDim.x == 1;
