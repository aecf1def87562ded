// As with nvcc, a register's name needs just one %.
// RUN: %ptx %s -o - | %assembled | FileCheck %s
// RUN: %cuda --cuda-gpu-arch=sm_90 -c %s -o %t.o

// CHECK: mov.u32 %r{{[0-9]+}}, %smid;
// CHECK: mov.u32 %r{{[0-9]+}}, %laneid;
// CHECK: { .reg .b32 %mine; mov.u32 %mine, %clock; }
__global__ void k(unsigned *p) {
  asm volatile("mov.u32 %0, %smid;" : "=r"(p[0]));
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(p[1]));
  asm volatile("{ .reg .b32 %mine; mov.u32 %mine, %clock; }");
}

// The host keeps its own registers.
void on_the_host() {
#ifdef __x86_64__
  asm("movq %rax, %rax");
#endif
}
