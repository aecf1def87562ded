//===- GOMP.cpp - Clang's OpenMP code on GCC's runtime --------------------===//

// A project that passes -fopenmp through nvcc links libgomp, but clang calls
// LLVM's runtime. Two runtimes in one program would disagree about its threads,
// so these functions serve clang's calls with libgomp. They are compiled to
// bitcode, from which each object takes a private copy of what it calls.

#include <algorithm>
#include <cstdarg>
#include <cstdint>
#include <cstdlib>
#include <utility>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,misc-use-internal-linkage)
extern "C" {
void GOMP_parallel(void (*)(void *), void *, unsigned Threads, unsigned Flags);
void GOMP_parallel_start(void (*)(void *), void *, unsigned Threads);
void GOMP_parallel_end();
void GOMP_barrier();
void GOMP_critical_name_start(void *);
void GOMP_critical_name_end(void *);
bool GOMP_single_start();
void GOMP_ordered_start();
void GOMP_ordered_end();
bool GOMP_loop_dynamic_start(long, long, long, long Chunk, long *, long *);
bool GOMP_loop_ordered_dynamic_start(long, long, long, long, long *, long *);
bool GOMP_loop_ordered_dynamic_next(long *, long *);
bool GOMP_loop_dynamic_next(long *, long *);
void GOMP_loop_end_nowait();
int omp_get_thread_num();
int omp_get_num_threads();
}

namespace {

using Location = const void *;
template <size_t> using Capture = void *;
constexpr size_t MaxCaptures = 64;

struct Region {
  void *Body;
  void *Captures[MaxCaptures];
};

/// Clang numbers the turns of a loop from 0, in steps of 1.
struct DynamicLoop {
  long Turns;
  long Chunk;
  bool IsOrdered;
  bool HasStarted;
};

thread_local unsigned RequestedThreads;
thread_local DynamicLoop Loop;

} // namespace

/// A function ignores the arguments beyond its own.
template <size_t... Index>
static void enter(const Region &R, std::index_sequence<Index...>) {
  int Thread = omp_get_thread_num();
  DynamicLoop Outer = Loop;
  reinterpret_cast<void (*)(int *, int *, Capture<Index>...)>(R.Body)(
      &Thread, &Thread, R.Captures[Index]...);
  Loop = Outer;
}

/// Gives this thread its first share of the turns from \p Lower to \p Upper.
template <typename T>
static void divide(int Schedule, int *IsLast, T *Lower, T *Upper, T *Stride,
                   T Chunk) {
  constexpr int Chunked = 33;
  constexpr int KindMask = 0xff;
  T Threads = omp_get_num_threads();
  T Thread = omp_get_thread_num();
  T Turns = *Upper - *Lower + 1;
  if ((Schedule & KindMask) == Chunked) {
    Chunk = std::max<T>(Chunk, 1);
    *IsLast = Thread == (Turns - 1) / Chunk % Threads;
    *Stride = Chunk * Threads;
    *Lower += Chunk * Thread;
    *Upper = *Lower + Chunk - 1;
    return;
  }
  T Share = Turns / Threads + (Thread < Turns % Threads);
  T First = Turns / Threads * Thread + std::min(Thread, Turns % Threads);
  *IsLast = Share && First + Share == Turns;
  *Stride = Turns;
  *Lower += First;
  *Upper = *Lower + Share - 1;
}

static void startLoop(int Schedule, long Turns, long Chunk) {
  constexpr int OrderedBit = 64;
  Loop = {Turns, std::max(Chunk, 1L), bool(Schedule & OrderedBit), false};
}

template <typename T>
static int nextTurns(int *IsLast, T *Lower, T *Upper, T *Stride) {
  long First = 0;
  long End = 0;
  bool Found = std::exchange(Loop.HasStarted, true)
                   ? (Loop.IsOrdered ? GOMP_loop_ordered_dynamic_next
                                     : GOMP_loop_dynamic_next)(&First, &End)
                   : (Loop.IsOrdered ? GOMP_loop_ordered_dynamic_start
                                     : GOMP_loop_dynamic_start)(
                         0, Loop.Turns, 1, Loop.Chunk, &First, &End);
  if (!Found) {
    GOMP_loop_end_nowait();
    return 0;
  }
  *IsLast = End == Loop.Turns;
  *Lower = First;
  *Upper = End - 1;
  *Stride = 1;
  return 1;
}

extern "C" {

int __kmpc_global_thread_num(Location) { return 0; }
void __kmpc_push_proc_bind(Location, int, int) {}
void __kmpc_push_num_threads(Location, int, int Count) {
  RequestedThreads = Count;
}

void __kmpc_fork_call(Location, int Count, void *Body, ...) {
  if (size_t(Count) > MaxCaptures)
    std::abort();
  Region R = {Body, {}};
  va_list Captures;
  va_start(Captures, Body);
  for (int I = 0; I < Count; ++I)
    R.Captures[I] = va_arg(Captures, void *);
  va_end(Captures);
  GOMP_parallel(
      [](void *R) {
        enter(*static_cast<Region *>(R),
              std::make_index_sequence<MaxCaptures>());
      },
      &R, std::exchange(RequestedThreads, 0), 0);
}
void __kmpc_serialized_parallel(Location, int) {
  RequestedThreads = 0;
  GOMP_parallel_start(nullptr, nullptr, /*Threads=*/1);
}
void __kmpc_end_serialized_parallel(Location, int) { GOMP_parallel_end(); }

#define LOOPS(SUFFIX, T)                                                       \
  void __kmpc_for_static_init_##SUFFIX(Location, int, int Schedule,            \
                                       int *IsLast, T *Lower, T *Upper,        \
                                       T *Stride, T, T Chunk) {                \
    divide(Schedule, IsLast, Lower, Upper, Stride, Chunk);                     \
  }                                                                            \
  void __kmpc_dispatch_init_##SUFFIX(Location, int, int Schedule, T, T Upper,  \
                                     T, T Chunk) {                             \
    startLoop(Schedule, long(Upper) + 1, Chunk);                               \
  }                                                                            \
  int __kmpc_dispatch_next_##SUFFIX(Location, int, int *IsLast, T *Lower,      \
                                    T *Upper, T *Stride) {                     \
    return nextTurns(IsLast, Lower, Upper, Stride);                            \
  }                                                                            \
  void __kmpc_dispatch_fini_##SUFFIX(Location, int) {}
LOOPS(4, int32_t)
LOOPS(4u, uint32_t)
LOOPS(8, int64_t)
LOOPS(8u, uint64_t)
void __kmpc_for_static_fini(Location, int) {}
void __kmpc_dispatch_deinit(Location, int) {}
void __kmpc_ordered(Location, int) { GOMP_ordered_start(); }
void __kmpc_end_ordered(Location, int) { GOMP_ordered_end(); }

void __kmpc_barrier(Location, int) { GOMP_barrier(); }
void __kmpc_flush(Location) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
int __kmpc_master(Location, int) { return omp_get_thread_num() == 0; }
void __kmpc_end_master(Location, int) {}
int __kmpc_single(Location, int) { return GOMP_single_start(); }
void __kmpc_end_single(Location, int) {}
void __kmpc_critical(Location, int, void *Lock) {
  GOMP_critical_name_start(Lock);
}
void __kmpc_end_critical(Location, int, void *Lock) {
  GOMP_critical_name_end(Lock);
}

/// The result 1 has each thread add its own part, here under a lock.
int __kmpc_reduce_nowait(Location, int, int, size_t, void *, void *,
                         void *Lock) {
  GOMP_critical_name_start(Lock);
  return 1;
}
void __kmpc_end_reduce_nowait(Location, int, void *Lock) {
  GOMP_critical_name_end(Lock);
}
int __kmpc_reduce(Location, int, int, size_t, void *, void *, void *Lock) {
  GOMP_critical_name_start(Lock);
  return 1;
}
void __kmpc_end_reduce(Location, int, void *Lock) {
  GOMP_critical_name_end(Lock);
  GOMP_barrier();
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,misc-use-internal-linkage)
