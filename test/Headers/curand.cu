// cuRAND's names appear when the program includes it, and no sooner.

// RUN: %cuda --cuda-gpu-arch=sm_80 -Werror -c %s -o %t.o
// RUN: %cuda --cuda-gpu-arch=sm_80 -Werror -DWITH_CURAND -c %s -o %t.o
// RUN: %ptx -DWITH_CURAND %s -o - | %assembled

#ifdef WITH_CURAND
#include <curand_kernel.h>
#include <curand_mtgp32_host.h>
static_assert(THREAD_NUM == 256);
__global__ void draw(curandStateMtgp32 *states, unsigned *out) { out[threadIdx.x] = curand(&states[blockIdx.x]); }
#else
#ifndef THREAD_NUM
#define THREAD_NUM 128
#endif
static_assert(THREAD_NUM == 128);
const int TBL_SIZE = 4, curand = 0, temper = 0;
#endif
