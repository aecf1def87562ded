; RUN: %opt -passes=ptxlower-declare-kernels %s | FileCheck %s
; RUN: %opt '-passes=ptxlower-declare-kernels<nvcc-names>' %s | FileCheck %s --implicit-check-not=used_external

target triple = "nvptx64-nvidia-cuda"

@__clang_gpu_used_external = internal global [1 x ptr] [ptr @from_host]
@llvm.compiler.used = appending global [1 x ptr] [ptr @__clang_gpu_used_external], section "llvm.metadata"

; CHECK: declare ptx_kernel void @from_host()
; CHECK: declare ptx_kernel void @from_device()
; CHECK: declare void @callback()
declare void @from_host()
declare void @from_device()
declare void @callback()
declare void @cudaLaunchDevice(ptr, ptr)

define void @parent() {
  call void @cudaLaunchDevice(ptr @from_device, ptr @callback)
  ret void
}
