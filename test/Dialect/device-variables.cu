// RUN: %rule %s
// PTX: \.u32 plain_name = 3
//--- global
static __device__ int plain_name = 3; // shown
//--- declarations
static __device__ int written_by_host;
//--- host
int value = 5;
return !cudaMemcpyToSymbol(written_by_host, &value, sizeof value);
//--- device
return plain_name == 3;
