// RUN: %rule %s
//--- declarations
__constant__ alignas(16) float table[4]; // shown
__host__ __device__ [[nodiscard]] inline int one() { return 1; }
//--- device
return one() + table[0] == 1 && size_t(table) % 16 == 0;
