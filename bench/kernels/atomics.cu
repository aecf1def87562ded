// Kernels that are built on atomics. The output buffer starts as zeros.
//
// kernel: histogram_shared grid=1024 block=256 n=16777216
// kernel: histogram_global grid=1024 block=256 n=16777216
// kernel: hash_insert grid=4096 block=256 n=1048576
// kernel: ticket_queue grid=64 block=64 n=256
// kernel: lookback_scan grid=4096 block=256 n=1048576
// kernel: float_maximum grid=1024 block=256 n=1048576
// kernel: compact grid=1024 block=256 n=16777216

#define KERNEL extern "C" __global__ void
#define EACH(i, n)                                                             \
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (n);                 \
       i += gridDim.x * blockDim.x)

KERNEL histogram_shared(const uchar4 *data, const void *, unsigned *total,
                        int n) {
  __shared__ unsigned counts[256];
  counts[threadIdx.x] = 0;
  __syncthreads();
  EACH(i, n) {
    uchar4 v = data[i];
    atomicAdd_block(&counts[v.x], 1);
    atomicAdd_block(&counts[v.y], 1);
    atomicAdd_block(&counts[v.z], 1);
    atomicAdd_block(&counts[v.w], 1);
  }
  __syncthreads();
  atomicAdd(&total[threadIdx.x], counts[threadIdx.x]);
}

KERNEL histogram_global(const unsigned *keys, const float *weights,
                        float *total, int n) {
  EACH(i, n) atomicAdd(&total[keys[i] & 4095], weights[i]);
}

struct Slot {
  unsigned key, value;
};

// Open addressing in a table of 4n slots, where key 0 means free.
KERNEL hash_insert(const unsigned *keys, const unsigned *values, Slot *table,
                   int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned key = keys[i] | 1, mask = 4 * n - 1;
  unsigned hash = (key ^ key >> 16) * 0x85ebca6b;
  for (unsigned slot = (hash ^ hash >> 13) & mask;; slot = (slot + 1) & mask) {
    unsigned seen = atomicCAS(&table[slot].key, 0, key);
    if (seen == 0 || seen == key) {
      atomicMax(&table[slot].value, values[i]);
      return;
    }
  }
}

// clang itself has no __nv_atomic builtins, so all three compilers get these.
#ifdef __CUDACC_DEVICE_ATOMIC_BUILTINS__
#define ACQUIRE(p)                                                             \
  __nv_atomic_load_n(p, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE)
#define RELEASE(p, v)                                                          \
  __nv_atomic_store_n(p, v, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE)
#else
#define ACQUIRE(p)                                                             \
  __scoped_atomic_load_n(p, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE)
#define RELEASE(p, v)                                                          \
  __scoped_atomic_store_n(p, v, __ATOMIC_RELEASE, __MEMORY_SCOPE_DEVICE)
#endif

struct Queue {
  static constexpr unsigned Size = 8192;
  unsigned head, tail, checksum;
  struct {
    unsigned turn, value;
  } cells[Size];
};

// A bounded queue for many producers and consumers; each thread is both.
KERNEL ticket_queue(const unsigned *values, const void *, Queue *queue, int n) {
  unsigned sum = 0;
  for (int i = 0; i < n; ++i) {
    unsigned ticket = atomicAdd(&queue->tail, 1);
    auto *cell = &queue->cells[ticket % Queue::Size];
    while (ACQUIRE(&cell->turn) != ticket / Queue::Size * 2) {
    }
    cell->value = values[i];
    RELEASE(&cell->turn, ticket / Queue::Size * 2 + 1);

    ticket = atomicAdd(&queue->head, 1);
    cell = &queue->cells[ticket % Queue::Size];
    while (ACQUIRE(&cell->turn) != ticket / Queue::Size * 2 + 1) {
    }
    sum += cell->value;
    RELEASE(&cell->turn, ticket / Queue::Size * 2 + 2);
  }
  atomicAdd(&queue->checksum, sum);
}

// A single-pass prefix sum. After the n sums come a tile counter and, for each
// tile, a word with its sum (flag 1) or the sum of all so far (flag 2).
KERNEL lookback_scan(const unsigned *in, const void *, unsigned *out, int n) {
  __shared__ unsigned warp_sums[8], tile, before;
  auto *status = (unsigned long long *)(out + n + 2);
  if (threadIdx.x == 0)
    tile = atomicAdd(out + n, 1);
  __syncthreads();
  unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32,
           sum = in[tile * 256 + threadIdx.x];
#pragma unroll
  for (int distance = 1; distance < 32; distance *= 2)
    if (unsigned left = __shfl_up_sync(~0u, sum, distance); lane >= distance)
      sum += left;
  if (lane == 31)
    warp_sums[warp] = sum;
  __syncthreads();
#pragma unroll
  for (unsigned w = 0; w < 7; ++w)
    sum += w < warp ? warp_sums[w] : 0;

  if (threadIdx.x == 255) {
    RELEASE(status + tile, 1ull << 32 | sum);
    unsigned prefix = 0;
    for (int earlier = tile - 1; earlier >= 0;) {
      unsigned long long word = ACQUIRE(status + earlier);
      prefix += (unsigned)word;
      earlier = word >> 32 == 2 ? -1 : earlier - (int)(word >> 32);
    }
    RELEASE(status + tile, 2ull << 32 | (prefix + sum));
    before = prefix;
  }
  __syncthreads();
  out[tile * 256 + threadIdx.x] = before + sum;
}

KERNEL float_maximum(const float *values, const unsigned *keys, int *maxima,
                     int n) {
  EACH(i, n) {
    int *cell = maxima + (keys[i] & 1023), seen = *cell, expected;
    do {
      expected = seen;
      seen =
          atomicCAS(cell, expected,
                    __float_as_int(fmaxf(values[i], __int_as_float(expected))));
    } while (seen != expected);
  }
}

// Keeps the odd values, with one atomic for each warp. n is a multiple of 32.
KERNEL compact(const int *in, const void *, int *out, int n) {
  unsigned lane = threadIdx.x % 32;
  EACH(i, n) {
    int value = in[i], first = 0;
    unsigned keepers = __ballot_sync(~0u, value & 1);
    if (lane == 0)
      first = atomicAdd(out, __popc(keepers));
    first = __shfl_sync(~0u, first, 0);
    if (value & 1)
      out[1 + first + __popc(keepers & ((1u << lane) - 1))] = value;
  }
}
