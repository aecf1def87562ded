//===- intrinsics.h - Device functions that clang's headers lack ----------===//

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
__PTXLOWER_DEVICE int __reduce_add_sync(unsigned __mask, int __value) {
  return __nvvm_redux_sync_add(__value, __mask);
}

__PTXLOWER_DEVICE void __nv_memcpy_async_shared_global_16(void *__to,
                                                          const void *__from,
                                                          unsigned __size) {
  __nvvm_cp_async_cg_shared_global_16((__PTXLOWER_SHARED void *)__to,
                                      (const __PTXLOWER_GLOBAL void *)__from,
                                      __size);
}
#endif
