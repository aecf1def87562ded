// Spellings and declarations that nvcc takes and clang alone does not.

// The simulator cannot read what clang makes with CUDA 12.
// RUN: %if !corner %{ %cuda --cuda-gpu-arch=sm_80 --cuda-include-ptx=all -O2 -Werror %s -o %t %runtime \
// RUN:   && %on-each-device %t %}
// RUN: ptxlower --cuda-gpu-arch=sm_80 %s -o - | %assembled
// DEFINE: %{flags} = -arch=sm_80 -std=c++17 --expt-relaxed-constexpr --no-compress -cudart=none
// RUN: ptxlower-nvcc %{flags} %s -o %t.switched %runtime
// RUN: %on-each-device %t.switched
// RUN: nvcc %{flags} -w %s -o %t.nvcc %runtime
// RUN: %on-each-device %t.nvcc

#include <cstdio>
#include <type_traits>

int *out, failures;
void expect(int value, int line) {
  if (cudaDeviceSynchronize() || *out != value)
    failures += printf("line %d: %d instead of %d\n", line, *out, value) > 0;
  *out = 0;
}
#define EXPECT(value) expect(value, __LINE__)

template <int N> __global__ void count(int *out) { atomicAdd(out, N * (1 + blockIdx.y + threadIdx.y)); }
#define LAUNCH(kernel, threads) kernel << <1, threads>> >(out)
struct Launcher {
  void run() { count<1> << <2, (8 >> 1) >> > (out); }
};
struct Stream {};
template <class T> int operator<<(Stream, T x) { return x; }

void launches() {
  Launcher().run();
  EXPECT(8);
  LAUNCH(count<2>, 3);
  EXPECT(6);
  count<1><<<{1, 2}, {3, 1}>>>(out);
  EXPECT(9);
  count<1> <<  < dim3{1}, {1, 2}, 0 >> >(out);
  EXPECT(3);
  *out = operator<< <int>(Stream(), 1) + operator<<<int>(Stream(), 2);
  EXPECT(3);
}

template <int N> __global__ void unrolled(int *out, int n) {
#pragma unroll
  int sum = 0;
#pragma unroll 2
#pragma unroll N
  for (int i = 0; i < n; ++i) {
    sum += i;
#pragma unroll
  }
#pragma unroll - 1
  while (n--)
    ++sum;
#pragma unroll 4
  asm("{.reg .u32 lane; mov.u32 lane, %laneid; add.s32 %0, %0, lane;}" : "+r"(sum));
  *out = sum;
}

struct Tile {
  __device__ int turn() {
    __device__ __shared__ int first[2];
    __shared__ __device__ int second[2];
    first[threadIdx.x] = threadIdx.x + 1;
    second[threadIdx.x] = 10 * threadIdx.x;
    __syncthreads();
    return first[1] + second[1];
  }
};
extern "C"__global__ void deviceShared(int *out) { atomicAdd(out, Tile().turn()); }

__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
  return 10;
#else
  return 1;
#endif
}

int widened();
__host__ __device__ int widened() { return side(); }
template <class T> T widenedTemplate();
template <class T> __host__ __device__ T widenedTemplate() { return side(); }
struct Members {
  int plain();
  __host__ __device__ int narrowed();
};
__device__ int Members::plain() { return side(); }
__host__ int Members::narrowed() { return side(); }
__host__ __device__ int redeclared() {
  return widened() + widenedTemplate<int>() + Members().narrowed();
}
__global__ void callRedeclared(int *out) { *out = redeclared() + Members().plain(); }

__device__ int width() { return blockDim.x; }
template <class T> __host__ __device__ T both() { return 1; }
template <> __device__ int both<int>();
template <> __device__ int both<int>() { return side(); }
template <class T> __device__ T deviceOnly() { return blockDim.x; }
template <> __host__ __device__ int deviceOnly() { return side(); }
template <class T> T hostOnly();
#define SPECIALIZE(T) template <> __device__ T hostOnly<T>() { return 100 * width(); }
SPECIALIZE(int)
template <class T> struct Box {
  __host__ __device__ static T get() { return 0; }
};
template <> __device__ int Box<int>::get() { return 1000 * side(); }
__global__ void specialized(int *out) { *out = both<int>() + deviceOnly<int>() + hostOnly<int>() + Box<int>::get(); }

namespace inner {
template <class T> __device__ T same(T x) { return x + blockDim.x; }
template <class T> struct Pair {
  template <class U> __host__ __device__ U operator()(U x) const { return x; }
};
template <class T> __host__ __device__ Pair<T> operator+(Pair<T> a, T) { return a; }
} // namespace inner
template <class T> T same(T x);
namespace inner {
template int same(int);
extern template Pair<int> operator+(Pair<int>, int);
} // namespace inner
template long inner::same<long>(long);
template inner::Pair<int> inner::operator+(Pair<int>, int);
template int inner::Pair<int>::operator()(int) const;
__global__ void instantiated(int *out) { *out = (inner::Pair<int>() + 0)(inner::same(1)) + inner::same(2L); }

struct Halve {
  __device__ float operator()(int x) const { return x / 2.f; }
};
static_assert(std::is_same_v<std::invoke_result_t<Halve, int>, float> && !std::is_invocable_v<Halve, Tile>);

template <class T> __device__ void destroy(Box<T> &box) { box.template ~Box<T>(); }
template void destroy(Box<char> &);

template <class T> T &&anyValue();
template <class F> auto onHost(F f) -> decltype(f(1)) { return 2; }
template <class F> __device__ auto onDevice(F f) -> decltype(f(anyValue<int>())) { return f(6); }
template <class T> auto detect(int) -> decltype(anyValue<T>().turn(), char());
template <class T> long detect(...);
static_assert(sizeof(detect<Tile>(0)) == 1 && sizeof(detect<Halve>(0)) > 1);
template <class T> T &&declval();
__global__ void signatures(int *out) {
  decltype(declval<Halve>()(1)) half = onDevice(Halve());
  *out = half * onDevice(Halve());
}

#ifndef __CUDA_ARCH__
extern const dim3 blockDim;
extern const uint3 threadIdx;
#endif

#ifdef __NVCC__
static_assert(__CUDA_API_VER_MAJOR__ == CUDART_VERSION / 1000);
struct Defaulted {
  __device__ Defaulted() = default;
  __host__ Defaulted(const Defaulted &) = default;
  int value = 3;
};
__device__ constexpr int forDevice(int x) { return 2 * x; }
__host__ constexpr int forHost(int x) { return 5 * x; }
__global__ void ignoredSpaces(int *out, Defaulted given) {
  Defaulted copy = given;
  typeof(*out) value = copy.value;
  *out = forHost(value);
}
#endif

int main() {
  cudaMallocManaged(&out, sizeof *out);
  *out = 0;
  launches();
  unrolled<4><<<1, 1>>>(out, 5);
  EXPECT(15);
  unrolled<-1><<<1, 1>>>(out, 4);
  EXPECT(10);
  deviceShared<<<1, 2>>>(out);
  EXPECT(24);
  callRedeclared<<<1, 1>>>(out);
  EXPECT(40);
  *out = redeclared();
  EXPECT(3);
  specialized<<<1, 2>>>(out);
  EXPECT(10220);
  *out = both<int>() + deviceOnly<int>() + Box<int>::get();
  EXPECT(1002);
  instantiated<<<1, 1>>>(out);
  EXPECT(5);
  signatures<<<1, 1>>>(out);
  EXPECT(9);
  *out = onHost(Halve());
  EXPECT(2);
#ifdef __NVCC__
  ignoredSpaces<<<1, 1>>>(out, Defaulted());
  EXPECT(15);
  *out = forDevice(failures + 2);
  EXPECT(4);
#endif
  return failures;
}
