// RUN: %rule %s
//--- global
__device__ double powi(double x, int n) { return x + n; } // shown
//--- device
return powi(5.0, T(2)) == 7;
