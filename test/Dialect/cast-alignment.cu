// RUN: %rule %s
// PTX: ld\.global\.v[24]
//--- declarations
__device__ int cells[8] = {0, 0, 0, 0, 1, 2, 3, 4};
//--- device
int4 four = ((int4 *)cells)[blockDim.x]; // shown
return four.x + four.y + four.z + four.w == 10;
