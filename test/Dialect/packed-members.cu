// RUN: %rule %s
//--- declarations
struct __attribute__((packed)) Packed { char tag; int value; }; // shown
__device__ Packed packed[2] = {{1, 7}, {1, 8}};
__device__ __noinline__ int read(const int &value) { return value; }
//--- device
return read(packed[threadIdx.x].value) == 7; // shown
