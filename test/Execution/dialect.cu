// What C++ leaves undefined or lets a compiler assume, and CUDA code relies on.
// nvcc passes the same checks.

// RUN: ptxlower-nvcc -arch=sm_90 -cudart=none -w %s -o %t %runtime
// RUN: %on-simulator %t
// RUN: nvcc -arch=sm_90 -cudart=none -w %s -o %t.nvcc %runtime
// RUN: %on-simulator %t.nvcc

#include <climits>
#include <cstddef>
#include <cstdio>
#include <cuda/annotated_ptr>
#include <type_traits>

static_assert(alignof(std::max_align_t) == 16 && sizeof(std::max_align_t) == 32);

template <class T, class Real> __device__ T convert(Real x) { return x; }
__global__ void conversions(int *out) {
  out[0] = convert<int>(3e10f) == INT_MAX && convert<int>(-3e10) == INT_MIN;
  out[0] &= convert<unsigned>(-5.f) == 0 && convert<long long>(1e30f) == LLONG_MAX;
  out[0] &= convert<unsigned char>(300.f + out[1]) == 300 - 256;
}

__device__ int forgetful(int *p) { *p = 1; }
__global__ void missingReturn(int *out) { forgetful(out); }

__global__ void punning(int *out) {
  int i = out[1], j = out[2];
  ((float *)out)[8 + i] = 1;
  out[8 + j] = 0;
  out[0] = ((float *)out)[8 + i] == 0;
}

__device__ __forceinline__ int neighbour(int *__restrict__ mine, const int *__restrict__ theirs) {
  *mine = threadIdx.x + 1;
  __syncthreads();
  int seen = *theirs;
  __syncthreads();
  *mine = 0;
  return seen;
}
__global__ void restrictedHelper(int *out) {
  __shared__ int tile[2];
  if (neighbour(tile + threadIdx.x, tile + (threadIdx.x ^ 1)) == 2)
    out[0] = 1;
}

__device__ __noinline__ void fill(float *to, const int *from) { *(float4 *)to = *(const float4 *)from; }
__device__ __noinline__ void keep(char *p) { *(volatile char *)p = 0; }
__global__ void localVector(int *out) {
  char before[4];
  float cells[4];
  keep(before);
  fill(cells, out + 4);
  out[0] = cells[out[1]] == 0;
}

__global__ void power(int *out) {
  float x = 1.0000001f + out[1];
  static_assert(std::is_same_v<decltype(pow(x, 2)), double>);
  out[0] = std::pow(x, 1000000 + out[1]) == pow(double(x), 1000000.0 + out[1]);
}

__global__ void __cluster_dims__(1) mappedAlias(int *out) {
  __shared__ int cell;
  if (threadIdx.x == 0) {
    int *mapped = (int *)__cluster_map_shared_rank(&cell, out[1]);
    cell = 5;
    *mapped = 1;
    out[0] = cell;
  }
}

__global__ void readOnlyThenWritten(int *out) {
  int *cell = out + 4 + out[1];
  int old = __ldg(cell);
  *cell = 5;
  if (!out[2])
    out[0] = old == 0;
}

__global__ void readOnlyOnDeadPath(int *out) {
  __shared__ int tile[2];
  tile[out[1]] = 1;
  out[0] = out[2] ? __ldg(tile + out[3]) : tile[out[3]];
}

__global__ void lateNullCheck(int *out) {
  int *null = (int *)(size_t)out[1];
  int value = *null;
  out[0] = null ? value + out[value] : 1;
}

__global__ void uninitialized(int *out) {
  int unset;
  if (unset == 77)
    out[1] = 1;
  out[0] = 1;
}

__global__ void wideBoolean(int *out) {
  int i = out[2];
  out[4 + out[1]] = 2;
  if (((bool *)out)[16 + i])
    out[0] = 1;
}

template <int> struct Mode { static constexpr char text[] = ".s32"; };
template <int N> __device__ int smaller(int a, int b) {
  asm("min%1 %0, %2, %3;" : "=r"(a) : "C"(Mode<N>::text), "r"(a) "r"(b));
  return a;
}
template <class T> __device__ void neverUsed(int x) { asm("mov.b32 %0, %3;" : "=r"(x) : "r"(x)); }
__global__ void assembly(int *out) { out[0] = -smaller<0>(out[1], -1); }

struct Cell {
  __device__ Cell(int);
  __host__ __device__ int get() const;
  template <class T> __device__ T as() const;
  int value;
};
Cell::Cell(int value) : value(value) {}
int Cell::get() const { return value; }
template <class T> T Cell::as() const { return get(); }
__device__ int twice(int);
int twice(int x) { return 2 * x; }
__global__ void omittedSpace(int *out) { out[0] = twice(Cell(out[1] + 1).as<int>()) - 1; }

template <class T> struct Caster {
  template <int N> static __device__ T times(T x) { return N * x; }
  static constexpr T low = 0;
};
__device__ bool both(bool a, bool b) { return a && b; }
template <class T, int N> __device__ T withoutKeyword(T x) {
  return Caster<T>::times<N - 1>(x) - both(Caster<T>::low < N, N > (x));
}
__global__ void templateKeyword(int *out) { out[0] = withoutKeyword<int, 3>(out[1] + 1); }

__global__ void annotated(int *out) {
  cuda::annotated_ptr<int, cuda::access_property::streaming> p(out);
  p[0] = p[1] + 1;
}

struct Three { char bytes[3]; };
__device__ __noinline__ Three bumpLast(Three value) { return ++value.bytes[2], value; }
__global__ void oddArgument(int *out) {
  Three back = bumpLast({{char(out[1]), char(out[2]), char(out[3])}});
  out[0] = back.bytes[0] + back.bytes[1] + back.bytes[2];
}

int main() {
  int *out, failures = 0, index = 0;
  cudaMallocManaged(&out, 64);
  for (auto kernel : {conversions, missingReturn, punning, restrictedHelper, localVector, power, mappedAlias,
                      readOnlyThenWritten, readOnlyOnDeadPath, lateNullCheck, uninitialized, wideBoolean, assembly,
                      omittedSpace, templateKeyword, annotated, oddArgument}) {
    cudaMemset(out, 0, 64);
    kernel<<<1, kernel == restrictedHelper ? 2 : 1>>>(out);
    if (cudaDeviceSynchronize() || *out != 1)
      failures += printf("kernel %d is wrong\n", index) > 0;
    ++index;
  }
  return failures;
}
