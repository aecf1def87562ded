// RUN: %rule %s
//--- declarations
template <class U> struct Cast { template <class V> __device__ static U to(V x) { return x; } };
//--- device
return Cast<T>::template to(1.5) == 1; // shown
