// RUN: %rule %s
// PTX: ld\.global\.nc
//--- declarations
__global__ void copy(const void *raw, float *to) {
  const float *__restrict__ from = (const float *)raw; // shown
  to[0] = from[0], to[1] = from[1];
}
