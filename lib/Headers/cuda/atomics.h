//===- atomics.h - nvcc's atomic builtins, and the wide atomics -----------===//

enum {
  __NV_ATOMIC_RELAXED = __ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME = __ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE = __ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE = __ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL = __ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST = __ATOMIC_SEQ_CST
};

enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

// Code tests this before it uses the builtins below.
#define __CUDACC_DEVICE_ATOMIC_BUILTINS__ 1

constexpr __PTXLOWER_DEVICE int
__ptxlower_scope(int __scope = __NV_THREAD_SCOPE_SYSTEM) __attribute__((
    diagnose_if(__scope < 0 || __scope > __NV_THREAD_SCOPE_SYSTEM,
                "the scope is no __NV_THREAD_SCOPE_* constant", "error"))) {
  return __scope == __NV_THREAD_SCOPE_SYSTEM    ? __MEMORY_SCOPE_SYSTEM
         : __scope == __NV_THREAD_SCOPE_DEVICE  ? __MEMORY_SCOPE_DEVICE
         : __scope == __NV_THREAD_SCOPE_CLUSTER ? __MEMORY_SCOPE_CLUSTR
                                                : __MEMORY_SCOPE_WRKGRP;
}

// As in nvcc, every fence but acq_rel is sequentially consistent.
constexpr __PTXLOWER_DEVICE int __ptxlower_fence_order(int __order) {
  return __order == __ATOMIC_ACQ_REL ? __order : __ATOMIC_SEQ_CST;
}

// Clang only warns of these, and then leaves the access out.
__device__ int __ptxlower_load(int __order)
    __attribute__((diagnose_if(__order == __ATOMIC_RELEASE ||
                                   __order == __ATOMIC_ACQ_REL,
                               "an atomic load cannot release", "error")));
__device__ int __ptxlower_store(int __order)
    __attribute__((diagnose_if(__order != __ATOMIC_RELAXED &&
                                   __order != __ATOMIC_RELEASE &&
                                   __order != __ATOMIC_SEQ_CST,
                               "an atomic store cannot acquire", "error")));
#define __ptxlower_order(access, order)                                        \
  ((void)sizeof(__ptxlower_##access(order)), order)

// Macros keep the order and scope constant, so that -O0 gives one instruction.
#define __nv_atomic_thread_fence(order, ...)                                   \
  __scoped_atomic_thread_fence(__ptxlower_fence_order(order),                  \
                               __ptxlower_scope(__VA_ARGS__))
#define __nv_atomic_load_n(address, order, ...)                                \
  __scoped_atomic_load_n(address, __ptxlower_order(load, order),               \
                         __ptxlower_scope(__VA_ARGS__))
#define __nv_atomic_exchange(address, value, old, order, ...)                  \
  __scoped_atomic_exchange(address, value, old, order,                         \
                           __ptxlower_scope(__VA_ARGS__))
#define __nv_atomic_compare_exchange(address, expected, desired, weak,         \
                                     success, failure, ...)                    \
  __scoped_atomic_compare_exchange(address, expected, desired, weak, success,  \
                                   failure, __ptxlower_scope(__VA_ARGS__))
#define __nv_atomic_compare_exchange_n(address, expected, desired, weak,       \
                                       success, failure, ...)                  \
  __scoped_atomic_compare_exchange_n(address, expected, desired, weak,         \
                                     success, failure,                         \
                                     __ptxlower_scope(__VA_ARGS__))

#define __ptxlower_atomic(name, address, value, order, ...)                    \
  __scoped_atomic_##name(address, value, order, __ptxlower_scope(__VA_ARGS__))
#define __nv_atomic_load(address, value, order, ...)                           \
  __ptxlower_atomic(load, address, value, __ptxlower_order(load, order),       \
                    __VA_ARGS__)
#define __nv_atomic_store(address, value, order, ...)                          \
  __ptxlower_atomic(store, address, value, __ptxlower_order(store, order),     \
                    __VA_ARGS__)
#define __nv_atomic_store_n(address, value, order, ...)                        \
  __ptxlower_atomic(store_n, address, value, __ptxlower_order(store, order),   \
                    __VA_ARGS__)
#define __nv_atomic_exchange_n(...) __ptxlower_atomic(exchange_n, __VA_ARGS__)
#define __nv_atomic_fetch_add(...) __ptxlower_atomic(fetch_add, __VA_ARGS__)
#define __nv_atomic_fetch_sub(...) __ptxlower_atomic(fetch_sub, __VA_ARGS__)
#define __nv_atomic_fetch_and(...) __ptxlower_atomic(fetch_and, __VA_ARGS__)
#define __nv_atomic_fetch_or(...) __ptxlower_atomic(fetch_or, __VA_ARGS__)
#define __nv_atomic_fetch_xor(...) __ptxlower_atomic(fetch_xor, __VA_ARGS__)
#define __nv_atomic_fetch_min(...) __ptxlower_atomic(fetch_min, __VA_ARGS__)
#define __nv_atomic_fetch_max(...) __ptxlower_atomic(fetch_max, __VA_ARGS__)
#define __nv_atomic_add(...) ((void)__nv_atomic_fetch_add(__VA_ARGS__))
#define __nv_atomic_sub(...) ((void)__nv_atomic_fetch_sub(__VA_ARGS__))
#define __nv_atomic_and(...) ((void)__nv_atomic_fetch_and(__VA_ARGS__))
#define __nv_atomic_or(...) ((void)__nv_atomic_fetch_or(__VA_ARGS__))
#define __nv_atomic_xor(...) ((void)__nv_atomic_fetch_xor(__VA_ARGS__))
#define __nv_atomic_min(...) ((void)__nv_atomic_fetch_min(__VA_ARGS__))
#define __nv_atomic_max(...) ((void)__nv_atomic_fetch_max(__VA_ARGS__))

template <class _T, bool = sizeof(_T) == 16 && alignof(_T) >= 16 &&
                           __is_trivially_copyable(_T)>
struct __ptxlower_wide {};
template <class _T> struct __ptxlower_wide<_T, true> {
  typedef _T __type;
};

#ifdef __NV_DISABLE_128_ATOMICS
#define __PTXLOWER_WIDE_ATOMICS(suffix, scope)
#else
#define __PTXLOWER_WIDE_ATOMICS(suffix, scope)                                 \
  template <class _T>                                                          \
  __PTXLOWER_DEVICE typename __ptxlower_wide<_T>::__type atomicCAS##suffix(    \
      _T *__address, _T __expected, _T __value) {                              \
    __int128 __old = __builtin_bit_cast(__int128, __expected);                 \
    __scoped_atomic_compare_exchange_n(                                        \
        (__int128 *)__address, &__old, __builtin_bit_cast(__int128, __value),  \
        false, __ATOMIC_RELAXED, __ATOMIC_RELAXED, scope);                     \
    return __builtin_bit_cast(_T, __old);                                      \
  }                                                                            \
  template <class _T>                                                          \
  __PTXLOWER_DEVICE typename __ptxlower_wide<_T>::__type atomicExch##suffix(   \
      _T *__address, _T __value) {                                             \
    return __builtin_bit_cast(                                                 \
        _T, __scoped_atomic_exchange_n((__int128 *)__address,                  \
                                       __builtin_bit_cast(__int128, __value),  \
                                       __ATOMIC_RELAXED, scope));              \
  }
#endif
__PTXLOWER_WIDE_ATOMICS(, __MEMORY_SCOPE_DEVICE)
__PTXLOWER_WIDE_ATOMICS(_block, __MEMORY_SCOPE_WRKGRP)
__PTXLOWER_WIDE_ATOMICS(_system, __MEMORY_SCOPE_SYSTEM)
#undef __PTXLOWER_WIDE_ATOMICS

// On older targets, programs define these for themselves.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900
#define __PTXLOWER_VECTOR_ADD(suffix, infix, lanes)                            \
  __PTXLOWER_DEVICE float##lanes atomicAdd##suffix(float##lanes *__address,    \
                                                   float##lanes __value) {     \
    typedef float _V __attribute__((ext_vector_type(lanes)));                  \
    return __builtin_bit_cast(float##lanes,                                    \
                              __nvvm_atom_##infix##add_global_f##lanes(        \
                                  (__PTXLOWER_GLOBAL _V *)__address,           \
                                  __builtin_bit_cast(_V, __value)));           \
  }
__PTXLOWER_VECTOR_ADD(, , 2)
__PTXLOWER_VECTOR_ADD(, , 4)
__PTXLOWER_VECTOR_ADD(_block, cta_, 2)
__PTXLOWER_VECTOR_ADD(_block, cta_, 4)
__PTXLOWER_VECTOR_ADD(_system, sys_, 2)
__PTXLOWER_VECTOR_ADD(_system, sys_, 4)
#undef __PTXLOWER_VECTOR_ADD
#endif
