// RUN: %cuda --cuda-gpu-arch=sm_90 -Wall -Werror -c %s -o %t.o
// RUN: %ptx %s -o - | %assembled | FileCheck %s
// RUN: printf '#if __has_builtin\n#endif\n#if __has_builtin(\n#endif\nint x = __has_builtin(' > %t.cu
// RUN: not ptxlower %t.cu -o - 2>&1 | FileCheck %s --check-prefix=MALFORMED

// MALFORMED: .cu:1:{{.*}}error: missing '(' after '__has_builtin'
// MALFORMED: .cu:3:{{.*}}error: unterminated
// MALFORMED: .cu:5:{{.*}}error: unterminated

static_assert(__has_builtin(__nvvm_lop3_b32) && __has_builtin(__is_same) && __has_builtin(__builtin_expect));
static_assert(!__has_builtin(__nvvm_lop4_b32));

namespace library {
using ::__nvvm_bfind_u32;
template <class T> __device__ T majority(T a, T b, T c) { return ::__nvvm_lop3_b32(a, b, c, 0xe8); }
} // namespace library

// CHECK: lop3.b32 {{.*}}, 232;
// CHECK: bfind.u32
__global__ void k(unsigned *p) { *p = library::__nvvm_bfind_u32(library::majority(p[1], p[2], p[3])); }
