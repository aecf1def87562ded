// RUN: %rule %s
//--- declarations
constexpr __device__ int twice(int x) { return 2 * x; } // shown
__device__ constexpr int Width = twice(2); // shown
template <int N = twice(4)> struct Row { int cells[N]; };
enum { Four = twice(2) };
constexpr int Eight = twice(4);
//--- device
return Width + sizeof(Row<>) + Four == 32 + Eight;
