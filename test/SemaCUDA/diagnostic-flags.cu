// Clang's flags govern ptxlower's messages too.
// RUN: ptxlower %s -o %t 2>&1 | FileCheck %s --check-prefix=WARN
// RUN: ptxlower -Wno-backend-plugin %s -o %t 2>&1 | count 0
// RUN: ptxlower -w %s -o %t 2>&1 | count 0
// RUN: not ptxlower -Werror=backend-plugin %s -o %t
// RUN: not ptxlower -w -arch=sm_80 -ferror-limit=1 %s -o %t 2>&1 | FileCheck %s --check-prefix=LIMIT
// RUN: not ptxlower -w -arch=sm_80 -fdiagnostics-format=msvc %s -o %t 2>&1 | FileCheck %s --check-prefix=MSVC
// RUN: not ptxlower -w -arch=sm_80 -fcolor-diagnostics %s -o %t 2>&1 | grep -c $'\e\\[0;1;31merror'
// RUN: not ptxlower -w -arch=sm_80 - < %s 2>&1 | FileCheck %s --check-prefix=STDIN

__global__ void k(int *p) {
  int f[2];
  // WARN: warning: {{.*}} [-Wbackend-plugin]
  __hmma_m16n16k16_ld_a(f, p, 16, 0);
  // MSVC: diagnostic-flags.cu([[@LINE+2]],{{[0-9]+}}): error:
  // STDIN: <stdin>:[[@LINE+1]]:3: error:
  __nvvm_fence_sc_cluster();
  __nvvm_barrier_cluster_wait();
  // LIMIT: error: '__nvvm_fence_sc_cluster' needs sm_90
  // LIMIT-NEXT: |
  // LIMIT-NEXT: ^
  // LIMIT-NEXT: too many errors
}
