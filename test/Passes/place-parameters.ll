; RUN: %opt -passes=ptxlower-place-parameters %s | FileCheck %s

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
; CHECK-COUNT-2: memcpy
define ptx_kernel void @parameter_is_written(ptr byval([8 x i32]) align 4 %parameter, ptr %out) {
  %copy = alloca [8 x i32], align 4
  call void @llvm.memcpy(ptr %copy, ptr %parameter, i64 32, i1 false)
  store i32 0, ptr %parameter
  %v = load i32, ptr %copy
  store i32 %v, ptr %out
  ret void
}

; CHECK-LABEL: @written(
; CHECK-NEXT: [[COPY:%.*]] = alloca [8 x i32], align 16
; CHECK-NEXT: memcpy{{.*}}(ptr align 16 [[COPY]], ptr align 16 %parameter, i64 32,
; CHECK-NEXT: getelementptr i32, ptr [[COPY]]
; CHECK-NOT: %parameter
; CHECK: ret void
define ptx_kernel void @written(ptr byval([8 x i32]) align 16 %parameter, ptr %out, i64 %i) {
  %p = getelementptr i32, ptr %parameter, i64 %i
  store i32 0, ptr %p
  %v = load i32, ptr %parameter
  store i32 %v, ptr %out
  ret void
}

; CHECK-LABEL: @only_read(
; CHECK-NOT: alloca
define ptx_kernel void @only_read(ptr byval([8 x i32]) align 4 %parameter, ptr %out) {
  call void @llvm.memcpy(ptr %out, ptr %parameter, i64 32, i1 false)
  ret void
}

; Its address must stay in constant memory, even if the store never runs.
; CHECK-LABEL: @grid_constant(
; CHECK-NOT: alloca
define ptx_kernel void @grid_constant(ptr byval([8 x i32]) align 4 "nvvm.grid_constant" %parameter) {
  store i32 0, ptr %parameter
  ret void
}
