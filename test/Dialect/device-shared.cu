// RUN: %rule %s
//--- device
__device__ __shared__ int cell; // shown
cell = blockDim.x;
return cell == 1;
