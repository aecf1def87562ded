// RUN: %rule %s
//--- declarations
__managed__ int threads;
__global__ void count() { atomicAdd(&threads, 1); }
struct Stream {};
template <class U> __host__ __device__ int operator<<(Stream, U x) { return x; }
//--- device
return operator<<<T>(Stream(), 2) == 2;
//--- host
threads = 0;
count << <1, (4 >> 1)>> >(); // shown
count<<<{1, 2}, {3, 1}>>>(); // shown
return !cudaDeviceSynchronize() && threads == 8;
