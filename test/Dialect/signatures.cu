// RUN: %rule %s
//--- declarations
struct Halve { __device__ float operator()(int x) const { return x / 2.f; } };
template <class F> auto result_size(F f) -> decltype(f(1), 0) { return 4; } // shown
//--- host
return result_size(Halve()) == 4;
