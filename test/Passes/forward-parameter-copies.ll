; RUN: %opt -passes=ptxlower-forward-parameter-copies %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @read(
; CHECK-NOT: alloca
; CHECK-NOT: memcpy
; CHECK: ret void
define ptx_kernel void @read(ptr byval([8 x i32]) align 4 %parameter, ptr %out, i64 %i) {
  %copy = alloca [8 x i32], align 4
  call void @llvm.memcpy(ptr %copy, ptr %parameter, i64 32, i1 false)
  %p = getelementptr i32, ptr %copy, i64 %i
  %v = load i32, ptr %p
  store i32 %v, ptr %out
  ret void
}

; CHECK-LABEL: @copy_is_written(
; CHECK: memcpy
define ptx_kernel void @copy_is_written(ptr byval([8 x i32]) align 4 %parameter, i64 %i) {
  %copy = alloca [8 x i32], align 4
  call void @llvm.memcpy(ptr %copy, ptr %parameter, i64 32, i1 false)
  %p = getelementptr i32, ptr %copy, i64 %i
  store i32 0, ptr %p
  ret void
}

; CHECK-LABEL: @parameter_is_written(
; CHECK: memcpy
define ptx_kernel void @parameter_is_written(ptr byval([8 x i32]) align 4 %parameter, ptr %out) {
  %copy = alloca [8 x i32], align 4
  call void @llvm.memcpy(ptr %copy, ptr %parameter, i64 32, i1 false)
  store i32 0, ptr %parameter
  %v = load i32, ptr %copy
  store i32 %v, ptr %out
  ret void
}
