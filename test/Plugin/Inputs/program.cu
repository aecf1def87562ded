#include <cstdio>
#include <cuda/atomic>

__global__ void k(unsigned *p) {
  atomicMax_block(p, 0x80000000u);
  __nv_atomic_add(p + 1, 1u, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
}

int main(int argc, char **) {
  if (argc > 1)
    k<<<1, 1>>>(nullptr);
  std::printf("host says %d\n", max(argc, 7));
}
