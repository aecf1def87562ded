// RUN: %rule %s
//--- declarations
__device__ int twice(int); // shown
int twice(int x) { return 2 * x; } // shown
struct Cell { __device__ int get(); };
int Cell::get() { return blockDim.x; }
template <class U> __device__ U same(U);
template <> int same(int x) { return x * blockDim.x; }
//--- device
return twice(2) + Cell().get() + same<T>(1) == 6;
