// RUN: %rule %s
//--- declarations
template <class U> __device__ U twice(U x) { return 2 * x; } // shown
template int twice(int); // shown
//--- device
return twice<T>(2) == 4;
