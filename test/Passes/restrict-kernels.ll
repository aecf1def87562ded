; RUN: %opt -passes='ptxlower-restrict-kernels<restrict>' %s | FileCheck %s
; RUN: %opt -passes=ptxlower-restrict-kernels %s | not grep noalias

target triple = "nvptx64-nvidia-cuda"

; CHECK: @kernel(ptr noalias %p, ptr byval(i32) %copy)
define ptx_kernel void @kernel(ptr %p, ptr byval(i32) %copy) { ret void }

; CHECK: @function(ptr %p)
define void @function(ptr %p) { ret void }
