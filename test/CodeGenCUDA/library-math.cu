// What the backend would hand to a C library, which no GPU has.
// RUN: %device --cuda-gpu-arch=sm_90 -O2 %s -o - | %assembled | FileCheck %s --implicit-check-not=.extern
// RUN: ptxlower -O0 %s -o - | %assembled | FileCheck %s --implicit-check-not=.extern

// CHECK: .entry real(
extern "C" __global__ void real(float *f, double *d, int n) {
  f[0] = __builtin_logbf(f[1]) + __builtin_scalbnf(f[2], n) + __builtin_powf(f[3], f[4]) + __builtin_erff(f[5]);
  d[0] = __builtin_sin(d[1]) + __builtin_exp(d[2]) + __builtin_log2(d[3]) + __builtin_fmod(d[4], d[5]);
}

// CHECK: .entry wide(
extern "C" __global__ void wide(__int128 *w, double *d) {
  d[0] = w[1];
  w[0] = d[1];
}
