// RUN: %ptx -std=c++17 %s -o - | %assembled | FileCheck %s
// RUN: %device --cuda-gpu-arch=sm_90 -O2 %s -o - | %assembled | FileCheck %s

struct Table {
  int values[32];
};
template <int N> struct Limit {
  static constexpr int value = N;
};

// CHECK-LABEL: .entry k_max_registers(
// CHECK: .maxnreg 48
extern "C" __global__ void __maxnreg__(Limit<48>::value)
    k_max_registers(int *p) {
  *p = 1;
}

// CHECK-LABEL: .entry k_cluster_size(
// CHECK: .reqnctapercluster 2, 2, 1
extern "C" __global__ void __cluster_dims__(2, 2) k_cluster_size(int *p) {
  *p = 1;
}

// CHECK-LABEL: .entry k_cluster_at_launch(
// CHECK: .explicitcluster
extern "C" __global__ void __cluster_dims__() k_cluster_at_launch(int *p) {
  *p = 1;
}

// CHECK-LABEL: .entry k_launch_bounds(
// CHECK: .maxclusterrank 4
extern "C" __global__ void __launch_bounds__(128, 2, 4)
    k_launch_bounds(int *p) {
  *p = 1;
}

// CHECK-LABEL: .entry k_grid_constant(
// CHECK: isspacep.param
extern "C" __global__ void k_grid_constant(const __grid_constant__ Table t,
                                           int *p) {
  *p = __isGridConstant(*(void **)p) + t.values[threadIdx.x];
}
