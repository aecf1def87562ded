// RUN: %rule %s
//--- declarations
struct Base {};
struct Value;
__host__ __device__ char take(Value &, int);
template <class X> __host__ __device__ long take(int, X);
struct Value : Base {
  decltype(take(*(Value *)0, 1)) member; // shown
  __host__ __device__ operator int() const { return 7; } // shown
};
//--- device
return int(Value()) == 7;
