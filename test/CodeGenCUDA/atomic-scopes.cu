// The IR of the atomic builtins, and the argument that restores clang's scope.
// RUN: %device --cuda-gpu-arch=sm_90 -nocudainc -O1 -emit-llvm -fplugin-arg-ptxlower-keep-ir %s -o - \
// RUN:   | FileCheck %s -DPLAIN=' syncscope("device")'
// RUN: %device --cuda-gpu-arch=sm_90 -nocudainc -O1 -emit-llvm -fplugin-arg-ptxlower-keep-ir \
// RUN:   -fplugin-arg-ptxlower-unscoped=system %s -o - | FileCheck %s -DPLAIN=

#define DEVICE extern "C" __attribute__((device))

// CHECK-LABEL: @plain(
// CHECK: atomicrmw uinc_wrap ptr %0, i32 9[[PLAIN]] monotonic
DEVICE unsigned plain(unsigned *p) { return __nvvm_atom_inc_gen_ui(p, 9); }

// CHECK-LABEL: @unsigned_compares_as_unsigned(
// CHECK: atomicrmw umax ptr %0, i32 7 syncscope("block") monotonic
// CHECK: atomicrmw umin ptr %0, i32 8 monotonic
DEVICE void unsigned_compares_as_unsigned(unsigned *p) {
  __nvvm_atom_cta_max_gen_ui(p, 7);
  __nvvm_atom_sys_min_gen_ui(p, 8);
}

// CHECK-LABEL: @cas_returns_the_old_value(
// CHECK: [[PAIR:%.*]] = cmpxchg ptr %0, i64 1, i64 2[[PLAIN]] monotonic monotonic
// CHECK: [[OLD:%.*]] = extractvalue { i64, i1 } [[PAIR]], 0
// CHECK: ret i64 [[OLD]]
DEVICE long cas_returns_the_old_value(long *p) { return __nvvm_atom_cas_gen_l(p, 1, 2); }
