// RUN: %rule %s
//--- declarations
int side(); // shown
__host__ __device__ int side() { return ON_DEVICE(10) ON_HOST(1); } // shown
template <class U> __host__ __device__ U get() { return 0; }
template <> __device__ int get<int>() { return 1; }
//--- device
return side() + get<T>() == 11;
//--- host
return side() == 1;
