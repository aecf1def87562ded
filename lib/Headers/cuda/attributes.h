//===- attributes.h - nvcc's attributes and version macros ----------------===//

#undef __shared__
#undef __maxnreg__
#undef __cluster_dims__
#undef __nv_pure__
#undef __inline_hint__
#undef __managed__
#undef __block_size__
#undef __local_maxnreg__

// Clang leaves this empty, which `#if __CUDACC__` cannot read.
#undef __CUDACC__
#define __CUDACC__ 1

// Libraries enable instructions by these: without them, CUTLASS's Hopper
// kernels compile to nothing. __NVCC__, which names the compiler, is left
// to ptxlower-nvcc.
#ifndef __CUDACC_VER_MAJOR__
#define __CUDACC_VER_MAJOR__ (CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDA_VERSION % 1000 / 10)
#endif
#ifndef __CUDACC_VER_BUILD__
#define __CUDACC_VER_BUILD__ 0
#endif

// nvcc runs no constructor for a __shared__ variable, where clang refuses one.
#define __shared__ __attribute__((shared, __ptxlower_unconstructed__))

// The early pass turns each annotation into the function attribute it names.
#ifdef __CUDA_ARCH__
#define __ptxlower_attribute(...) __attribute__((annotate(__VA_ARGS__)))
#else
#define __ptxlower_attribute(...)
#endif
#define __maxnreg__(count) __ptxlower_attribute("nvvm.maxnreg", (int)(count))
#define __cluster_dims__(...)                                                  \
  __ptxlower_attribute("nvvm.cluster_dim" __VA_OPT__(, ) __VA_ARGS__)
#define __ptxlower_list(...) __VA_ARGS__
#define __ptxlower_block_size(block, cluster, ...)                             \
  __ptxlower_attribute("nvvm.reqntid", __ptxlower_list block)                  \
      __ptxlower_attribute("nvvm.cluster_dim", __ptxlower_list cluster)
#define __block_size__(...) __ptxlower_block_size(__VA_ARGS__, (1), )
// Such a kernel's launch names only its grid. This gives clang's declaration,
// which follows, a default for the block.
#pragma push_macro("__cudaPushCallConfiguration")
#define __cudaPushCallConfiguration(grid, block, ...)                          \
  _Pragma("pop_macro(\"__cudaPushCallConfiguration\")")                        \
      __cudaPushCallConfiguration(grid, block = 1, __VA_ARGS__)

// The passes find these by their section.
#define __managed__ __attribute__((device, section("ptxlower.managed")))

#define __nv_pure__ __attribute__((pure))
#define __inline_hint__

// clang-format off
#define __local_maxnreg__(count) _Pragma("GCC error \"__local_maxnreg__ is not supported; put __maxnreg__ on the kernel\"")
// clang-format on

// nvcc's traits for extended lambdas. Dialect/Sema/LambdaTraits.cpp sets the
// enumerators of each instantiation.
template <class _T> struct __ptxlower_closure {
  enum : bool { __for_device = 0, __for_both = 0, __with_result = 0 };
};
#define __nv_is_extended_device_lambda_closure_type(...)                       \
  (!!::__ptxlower_closure<__VA_ARGS__>::__for_device)
#define __nv_is_extended_host_device_lambda_closure_type(...)                  \
  (!!::__ptxlower_closure<__VA_ARGS__>::__for_both)
#define __nv_is_extended_device_lambda_with_preserved_return_type(...)         \
  (!!::__ptxlower_closure<__VA_ARGS__>::__with_result)
