// Any integer constant expression selects a variant, anywhere that code can be.
// RUN: %device --cuda-gpu-arch=sm_90 -O0 -g %s -o - | %assembled | FileCheck %s
// RUN: ptxlower -O0 %s -o - | %assembled | FileCheck %s

#if !__has_builtin(__hmma_m16n16k16_ld_a)
#error
#endif

constexpr int column() { return 1; }
enum Layout { Row, Column };
__device__ int f[8], m[256];

// CHECK-DAG: wmma.load.a.sync.aligned.col.m16n16k16
template <Layout L> __device__ void in_template() { __hmma_m16n16k16_ld_a(f, m, 16, L); }

struct Tile {
  // CHECK-DAG: wmma.load.b.sync.aligned.col.m16n16k16
  int a = (__hmma_m16n16k16_ld_b(f, m, 16, column()), 0);
  int b;
  // CHECK-DAG: wmma.load.a.sync.aligned.col.m32n8k16
  __device__ Tile() : b((__hmma_m32n8k16_ld_a(f, m, 16, column()), 0)) {}
  // CHECK-DAG: wmma.load.b.sync.aligned.col.m32n8k16
  friend __device__ void in_friend(Tile) { __hmma_m32n8k16_ld_b(f, m, 32, column()); }
};

__global__ void k() {
  in_template<Column>();
  in_friend(Tile());
  // CHECK-DAG: wmma.load.a.sync.aligned.row.m8n32k16
  [](auto n) { __hmma_m8n32k16_ld_a(f, m, 16, column() - sizeof(n)); }('x');
  // CHECK-DAG: wmma.load.b.sync.aligned.col.m8n32k16
  [] { __hmma_m8n32k16_ld_b(f, m, 16, column()); }();
}
