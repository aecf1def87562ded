// RUN: %rule %s
// FLAGS: --extended-lambda
//--- declarations
__managed__ int cell;
template <class F> __global__ void store(F f) { cell = f(); }
//--- host
cell = 0;
ON_HOST([] {}();) // shown
store<<<1, 1>>>([] __device__() { return 7; }); // shown
return !cudaDeviceSynchronize() && cell == 7;
