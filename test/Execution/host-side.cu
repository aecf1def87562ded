// What the host's side of a file relies on with nvcc, which passes the same checks.

// The simulator cannot read what clang makes with CUDA 12.
// RUN: %if !corner %{ %cuda --cuda-gpu-arch=sm_80 --cuda-include-ptx=all -O0 -w %s -o %t %runtime \
// RUN:   && %on-each-device %t %}
// DEFINE: %{flags} = -arch=sm_80 --extended-lambda --no-compress -cudart=none -w
// RUN: ptxlower-nvcc %{flags} -O2 %s -o %t.switched %runtime
// RUN: %on-each-device %t.switched
// Later versions of GCC trap at a missing `return`.
// RUN: %if !corner %{ nvcc %{flags} %s -o %t.nvcc %runtime && %on-each-device %t.nvcc %}
// RUN: %ptx %s -w -o - | %assembled | FileCheck %s --implicit-check-not=.const

#include <cstdio>
#include <type_traits>

int failures;
#define VERIFY(condition) failures += !(condition) && printf("line %d is wrong\n", __LINE__)

// CHECK: .const {{.*}} setting
// CHECK: ld.const
__constant__ int setting;
__device__ int result;
__global__ void copySetting() { result = setting; }
int fetch() {
  int value = -1;
  VERIFY(!cudaMemcpyFromSymbol(&value, result, sizeof value));
  return value;
}

// A global object uses the device, and inline variables are initialized before it.
inline int first = failures + 4;
struct Early {
  int seen = first;
  Early() { use(seen); }
  ~Early() {
    use(9);
    if (failures)
      _Exit(1);
  }
  static void use(int value) {
    VERIFY(!cudaMemcpyToSymbol(setting, &value, sizeof value));
    copySetting<<<1, 1>>>();
    VERIFY(fetch() == value);
  }
} early;

int forgetful(int *p) { *p = 1; }

template <class Function> __global__ void apply(Function function) { result = function(); }
template <class T> void lambdas() {
#ifndef __CUDA_ARCH__
  [] { return 0; }();
#endif
  apply<<<1, 1>>>([] __device__() { return T(1); });
  VERIFY(fetch() == 1);
  apply<<<1, 1>>>([] __host__ __device__() { return T(2); });
  VERIFY(fetch() == 2);
}

// Constant memory would not hold one of these tables.
__device__ const int table[20000] = {1, 2};
__global__ void lookUp(int i) {
  static const int local[20000] = {10, 20};
  result = table[i] + local[i];
}
namespace nested {
__device__ const int unread = 7;
int read() {
  int value = 0;
  VERIFY(!cudaMemcpyFromSymbol(&value, unread, sizeof value));
  return value;
}
} // namespace nested

struct Entry { char tag; double weight; bool flags[3]; };
__device__ const Entry entries[50] = {{1, 2.5, {true}}, {2, 4.5, {false, true}}};
__device__ const bool enabled = true;
__host__ __device__ double weigh(const Entry *from, const bool *on, int i) { return *on * from[i].weight * from[i].flags[1]; }

__device__ int one() { return 1; }
__device__ int (*const chosen)() = one;
static __device__ int onlyWritten;
__global__ void record(int (*function)()) { onlyWritten = function(); }

int main() {
  VERIFY(early.seen == 4);
  int set = 0;
  forgetful(&set);
  VERIFY(set);
  lambdas<int>();
  lookUp<<<1, 1>>>(1);
  VERIFY(fetch() == 22);
  VERIFY(nested::read() == 7);
  VERIFY((std::is_same_v<decltype(exp10(2.f) + j0(1.f) + yn(1, 1.f)), float>) && exp10(2.f) == 100);
  VERIFY(weigh(entries, &enabled, failures + 1) == 4.5);

  int (*function)() = nullptr;
  VERIFY(!cudaMemcpyFromSymbol(&function, chosen, sizeof function));
  record<<<1, 1>>>(function);
#ifndef __CUDA_ARCH__
  set = 0;
  VERIFY(!cudaMemcpyFromSymbol(&set, onlyWritten, sizeof set) && set == 1);
#endif
  return failures;
}
