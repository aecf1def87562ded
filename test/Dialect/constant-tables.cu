// RUN: %rule %s
// PTX: \.global .*squares\w*\[80000\]
//--- declarations
const __device__ int squares[20000] = {0, 1, 4}; // shown
//--- device
static const int own[20000] = {0, 7};
return squares[blockDim.x] + own[blockDim.x] == 8;
