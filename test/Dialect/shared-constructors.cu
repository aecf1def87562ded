// RUN: %rule %s
// WARNS: no constructor runs
//--- declarations
struct Cell {
  int value;
  __device__ Cell() { __trap(); }
};
//--- device
__shared__ Cell cell; // shown
cell.value = blockDim.x;
return cell.value == 1;
