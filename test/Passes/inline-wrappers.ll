; RUN: %opt -passes=ptxlower-inline-wrappers %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-NOT: define internal i32 @lane(
define internal i32 @lane() {
  %x = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  ret i32 %x
}

define internal i32 @kept() noinline {
  ret i32 1
}

; CHECK-LABEL: define void @f(
; CHECK-NEXT: @llvm.nvvm.read.ptx.sreg.laneid()
; CHECK-NEXT: @kept()
define void @f() {
  %a = call i32 @lane()
  %b = call i32 @kept()
  ret void
}
