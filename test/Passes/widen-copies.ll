; RUN: %opt -passes=ptxlower-widen-copies %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @aligned(
; CHECK-COUNT-2: load <4 x i32>, ptr {{.*}}, align 16
; CHECK-COUNT-2: store <4 x i32> {{.*}}, align 16
; CHECK-NOT: memcpy
define void @aligned(ptr %to, ptr %from) {
  call void @llvm.memcpy(ptr align 16 %to, ptr align 16 %from, i64 32, i1 false)
  ret void
}

; CHECK-LABEL: @large_clear(
; CHECK: phi i64
; CHECK: store <4 x i32> zeroinitializer
; CHECK-NOT: memset
define void @large_clear(ptr %to) {
  call void @llvm.memset(ptr align 16 %to, i8 0, i64 4096, i1 false)
  ret void
}

; CHECK-LABEL: @unaligned(
; CHECK-NEXT: memcpy
define void @unaligned(ptr %to, ptr %from) {
  call void @llvm.memcpy(ptr align 16 %to, ptr align 4 %from, i64 32, i1 false)
  ret void
}
