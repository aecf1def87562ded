// RUN: %rule %s
//--- declarations
struct Cell {
  __device__ Cell() = default;
  __host__ Cell(const Cell &) = default; // shown
  int value = 3;
};
//--- device
Cell first, copy = first;
return copy.value == 3;
//--- host
Cell first, copy = first;
return copy.value == 3;
