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

; CHECK-LABEL: @unaligned(
; CHECK-NEXT: memcpy
define void @unaligned(ptr %to, ptr %from) {
  call void @llvm.memcpy(ptr align 16 %to, ptr align 4 %from, i64 32, i1 false)
  ret void
}
