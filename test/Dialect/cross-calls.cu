// RUN: %rule %s
// FLAGS: --expt-relaxed-constexpr
// WARNS: the program stops if this call runs
// PTX: trap
//--- global
#include <array>
#include <optional>
#include <variant>
//--- declarations
int complaints;
void complain() { ++complaints; } // shown
__host__ __device__ int root(int x) { if (x < 0) complain(); return x; } // shown
template <class U> __host__ __device__ U checked(U x) { if (x < 0) complain(); return x; }
template long checked(long);
//--- device
int one = blockDim.x;
std::array<int, 2> cells = {0, 4};
return root(one) + checked<T>(one) + checked(1L) + cells.at(one) + std::optional<int>(one).value() +
       std::get<0>(std::variant<int, float>(one)) == 9;
