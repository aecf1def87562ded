// RUN: %rule %s
// FLAGS: --expt-relaxed-constexpr
//--- declarations
__host__ constexpr int for_host(int x) { return 5 * x; } // shown
__device__ constexpr int for_device(int x) { return 2 * x; }
//--- device
return for_host(blockDim.x) == 5; // shown
//--- host
volatile int two = 2;
return for_device(two) == 4;
