; RUN: %opt -passes=ptxlower-fold-as-gcc,instsimplify %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @too_far(
; CHECK-NEXT: ret i32 0
define i32 @too_far(i32 %x) {
  %s = shl i32 %x, 32
  ret i32 %s
}

; CHECK-LABEL: @unknown(
; CHECK: and i32 %n, 31
; CHECK: @llvm.is.constant.i32(i32 %n)
define i32 @unknown(i32 %x, i32 %n) {
  %s = lshr i32 %x, %n
  ret i32 %s
}

; CHECK-LABEL: @in_range(
; CHECK-NEXT: %s = shl nuw i32 %x, 31
define i32 @in_range(i32 %x) {
  %s = shl nuw i32 %x, 31
  ret i32 %s
}
