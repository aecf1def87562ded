// RUN: %device --cuda-gpu-arch=sm_90 -nocudainc -fsyntax-only -Wno-unused-command-line-argument -Xclang -verify %s
// RUN: not ptxlower -nocudainc -fdiagnostics-parseable-fixits %s -o %t 2>&1 | FileCheck %s

#define DEVICE __attribute__((device))
#define SPACE(n) (__attribute__((address_space(n))) void *)

DEVICE void constants(int *d, float *f, double *w, int n) {
  __hmma_m16n16k16_mma_f32f32(f, d, d, f, 7, 0); // expected-error {{layout 7 is not 0 (row.row), 1 (row.col), 2 (col.row) or 3 (col.col)}}
  __hmma_m16n16k16_ld_a(d, d, 16, n); // expected-error {{layout must be an integer constant expression}}
  __hmma_m16n16k16_ld_a(d, d, 16, 1.0); // expected-error {{layout must be an integer constant expression}}
  __hmma_m16n16k16_ld_a(d, d, 16, 1L << 32); // expected-error {{layout 4294967296 is not 0 (row) or 1 (col)}} expected-warning {{changes value}}
  // CHECK: fix-it:{{.*}}:{[[@LINE+1]]:46-[[@LINE+1]]:47}:"0"
  __hmma_m16n16k16_mma_f32f32(f, d, d, f, 0, 1); // expected-error {{saturate 1 (on) was removed in PTX 6.5}}
  // CHECK: fix-it:{{.*}}:"1"
  __imma_m8n8k32_ld_b_u4(d, d, 32, 0); // expected-error {{layout 0 is not 1 (col)}}
  __dmma_m8n8k4_mma_f64(w, w, w, w, 0, 1); // expected-error {{saturate 1 is not 0 (off)}}
}

DEVICE void ranges(int *p, int n) {
  __nvvm_bar_sync(-1); // expected-error {{barrier -1 is not 0 to 15}}
  __nvvm_barrier_sync_cnt(n, 48); // expected-error {{thread_count 48 is not a multiple of 32 from 32 to 1024}}
  __hmma_m16n16k16_ld_a(p, p, 20, 0); // expected-error {{stride 20 is not a multiple of 8}}
  __nvvm_cp_async_ca_shared_global_8(SPACE(3) p, SPACE(1) p, 9); // expected-error {{source_size 9 is not 0 to 8}}
  __nvvm_cp_async_ca_shared_global_8(SPACE(3) p, SPACE(1) p, 1.f); // expected-error {{source_size must be an integer, not 'float'}}
  __nvvm_cp_async_ca_shared_global_8(SPACE(3) p, SPACE(1) p, 1, 2); // expected-error {{expected at most 3, have 4}}
}

DEVICE void calls(float *f) {
  __nvvm_bar_sync(); // expected-error {{too few arguments}} expected-note@* {{declared here}}
  __nvvm_atom_add_gen_i(f, 1); // expected-error {{cannot initialize a parameter of type 'volatile int *'}}
  auto pointer = __nvvm_fma_rn_oob_f16; // expected-error {{has no address}}
}

void on_the_host() { __syncthreads(); } // expected-error {{cannot be called from __host__ function 'on_the_host'}}

template <int N> DEVICE void in_template() {
  if (N < 16)
    __nvvm_bar_sync(N);
  __nvvm_bar_sync(N - 1); // expected-error {{barrier 16 is not 0 to 15}}
}
DEVICE void instantiate() {
  in_template<16>();
  in_template<17>(); // expected-note {{in instantiation of}}
}

DEVICE void fragments(int *p) {
  int enough[8];
  __hmma_m16n16k16_ld_a(enough, p, 16, 0);
  __hmma_m16n16k16_ld_a(enough + 2, p, 16, 0); // expected-warning {{needs 8 registers (32 bytes), but the array has room for 6}}
#pragma clang diagnostic ignored "-Wbackend-plugin"
  __hmma_m16n16k16_ld_a(enough + 2, p, 16, 0);
}
