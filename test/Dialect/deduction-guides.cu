// RUN: %rule %s
// FLAGS: -std=c++17
//--- declarations
template <class U> struct Box { U value; __host__ __device__ Box(U given) : value(given) {} };
__device__ Box(short) -> Box<int>; // shown
__host__ Box(char) -> Box<long>;
//--- device
return sizeof(Box(short(1))) == 4;
//--- host
return sizeof(Box('a')) == 8;
