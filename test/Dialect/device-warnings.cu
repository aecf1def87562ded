// RUN: %rule %s
//--- declarations
__device__ int one() { ON_DEVICE(return 1;) } // shown
//--- device
ON_DEVICE(return one() == 1;)
