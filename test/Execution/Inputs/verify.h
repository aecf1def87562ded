// For programs that check themselves on either side, and return failures().

#include <cstdio>

static __managed__ int FailedChecks;
#define VERIFY(...)                                                            \
  (FailedChecks += !(__VA_ARGS__) && printf("line %d is wrong\n", __LINE__))

static int failures() { return cudaDeviceSynchronize() || FailedChecks; }

/// No optimizer knows the result.
template <class T> __host__ __device__ T opaque(T Value) {
  volatile T Copy = Value;
  return Copy;
}
