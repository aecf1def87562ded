// RUN: %ptx %s -o - | %assembled | FileCheck %s

__shared__ __align__(32) int tile[256];

// CHECK-LABEL: .entry known(
// CHECK: wmma.load.a.sync.aligned.row.m16n16k16.shared.f16
// CHECK: wmma.store.d.sync.aligned.row.m16n16k16.global.f16
extern "C" __global__ void known(int *out, int n) {
  int f[8];
  for (int *p = tile; p < tile + n; p += 64) {
    __hmma_m16n16k16_ld_a(f, p, 16, 0);
    __hmma_m16n16k16_st_c_f16(out + (p - tile), f, 16, 0);
  }
}

struct Arguments { int *counter; };
// CHECK-LABEL: .entry in_a_parameter(
// CHECK: atom.relaxed.gpu.global.add.u32 {{.*}}+40]
extern "C" __global__ void in_a_parameter(Arguments a) { atomicAdd(a.counter + 10, 1); }

// CHECK-LABEL: .entry either_stays_generic(
// CHECK: wmma.load.a.sync.aligned.row.m16n16k16.f16
// CHECK: atom.relaxed.gpu.add.u32
extern "C" __global__ void either_stays_generic(int *global, int n) {
  int f[8], *p = n ? global : tile;
  __hmma_m16n16k16_ld_a(f, p, 16, 0);
  atomicAdd(p, f[0]);
}

// CHECK-LABEL: .entry loaded_stays_generic(
// CHECK: atom.relaxed.gpu.add.u32
extern "C" __global__ void loaded_stays_generic(int **p) { atomicAdd(*p, 1); }

// CHECK-LABEL: .entry another_block_is_not_shared(
// CHECK: mapa
// CHECK: atom.relaxed.gpu.add.u32
extern "C" __global__ void another_block_is_not_shared() { atomicAdd((int *)__nvvm_mapa(tile, 1), 1); }
