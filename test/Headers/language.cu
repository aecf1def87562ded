// C++ and CUDA features that nvcc has and plain clang does not.
// RUN: ptxlower %s -o - 2>%t | %assembled | FileCheck %s
// RUN: FileCheck %s --check-prefix=WARN --implicit-check-not=warning: < %t
// RUN: %cuda --cuda-gpu-arch=sm_90 -w -c %s -o %t.o
// RUN: not ptxlower -DINITIALIZED %s -o %t 2>&1 | grep 'language.cu:.*error: initialization is not supported'

#if __CUDACC_VER_MAJOR__ < 13 || defined(__NVCC__)
#error
#endif

int on_the_host(int n, size_t size) { return max(1, min(n, 1024)) + min(size, 2ul) + max(1.f, 2.); }


struct Counter { int value = 7; };

// CHECK-LABEL: .entry _Z13unconstructedI7CounterEvPi(
// CHECK-NOT: 7;
// CHECK: ld.shared
template <class T> __global__ void unconstructed(int *p) {
  // WARN: language.cu:[[@LINE+1]]:{{.*}} warning: no constructor runs for __shared__ variable 'counters'
  __shared__ T counters[2];
  counters[p[0]].value = 1;
  p[0] = counters[p[1]].value;
#ifdef INITIALIZED
  __shared__ T initialized = {3};
#endif
}
template __global__ void unconstructed<Counter>(int *);

struct Shape { virtual __device__ int sides() = 0; };
struct alignas(64) Square : Shape { __device__ int sides() override { return 4; } };
__device__ __noinline__ void observe(Shape *shape, Shape **out) { *out = shape; }
struct Observed : Shape { __device__ Observed(Shape **out) { observe(this, out); } };
struct Triangle : Observed { using Observed::Observed; __device__ int sides() override { return 3; } };

__global__ void polymorphic(Shape **out) {
  out[0] = new Square;
  out[1] = new Triangle(out + 2);
}
