// Code that is not provably wrong compiles without a word.
// RUN: for flags in -O0 -O1 -O3; do ptxlower -arch=sm_80 -Werror $flags %s -o - | %assembled > /dev/null || exit 1; done

__shared__ int tile[32];

__device__ int load(const int *p) { return __isGlobal(p) ? __ldg(p) : *p; }
__device__ int load_if(const int *p, bool read_only) { return read_only ? __ldg(p) : *p; }

__global__ void spaces(int *global, char *bytes, int n) {
  tile[threadIdx.x] = n;
  global[0] = __ldg(n ? global : tile);
  global[1] = load(tile + n) + load_if(tile, false);
  if (__isGlobal(tile + n))
    global[2] = __ldg(tile + n);
  atomicAdd((int *)(bytes + 1), 1);
}

inline __device__ int never_emitted() { return __nvvm_read_ptx_sreg_clusterid_x(); }

template <bool HasClusters> __global__ void discarded(int *out) {
  if constexpr (HasClusters)
    *out = __nvvm_read_ptx_sreg_clusterid_x();
}
template __global__ void discarded<false>(int *);
