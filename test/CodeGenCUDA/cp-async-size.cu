// The source size may have any integer type.
// RUN: ptxlower -arch=sm_80 -O0 %s -o - | %assembled | FileCheck %s

enum class Size : char { Two = 2 };
// CHECK-LABEL: .entry k(
// CHECK-COUNT-4: cp.async.ca.shared.global [{{.*}}], [{{.*}}], 8, {{(%r[0-9]+|2)}};
// CHECK: cp.async.ca.shared.global [{{.*}}], [{{.*}}], 8;
extern "C" __global__ void k(const char *global, long wide, short narrow, __int128 huge) {
  __shared__ long tile;
  auto to = (__attribute__((address_space(3))) void *)&tile;
  auto from = (const __attribute__((address_space(1))) void *)global;
  __nvvm_cp_async_ca_shared_global_8(to, from, wide);
  __nvvm_cp_async_ca_shared_global_8(to, from, narrow);
  __nvvm_cp_async_ca_shared_global_8(to, from, huge);
  __nvvm_cp_async_ca_shared_global_8(to, from, Size::Two);
  __nvvm_cp_async_ca_shared_global_8(to, from);
}
