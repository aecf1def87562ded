// RUN: %rule %s
//--- declarations
template <class Allocate> bool allocates(Allocate allocate) { float *p; return !allocate(&p, 64); }
__device__ inline void clear(int *p) { cudaMemsetAsync(p, 0, 4); } // shown
//--- host
return allocates(cudaMalloc<float>); // shown
