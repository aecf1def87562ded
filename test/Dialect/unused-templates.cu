// RUN: %rule %s
//--- declarations
template <class U> __device__ int unused() { ON_DEVICE(return undeclared;) } // shown
template <class U> struct Number {
  __device__ void faulty() { ON_DEVICE(U sum = limbs;) }
  __device__ U sound() { return 1; }
};
//--- device
return Number<T>().sound() == 1;
