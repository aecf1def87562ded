; RUN: %opt -passes=ptxlower-drop-guards %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @unknown(
; CHECK-NEXT: %q = udiv i32 %x, %d
define i32 @unknown(i32 %x, i32 %d) {
  %bad = icmp eq i32 %d, 0
  %zero = call i32 @llvm.nvvm.move.i32(i32 0)
  %divisor = select i1 %bad, i32 %zero, i32 %d
  %q = udiv i32 %x, %divisor
  ret i32 %q
}

; CHECK-LABEL: @known_to_be_bad(
; CHECK-NEXT: %count = call i32 @llvm.nvvm.move.i32(i32 32)
define i32 @known_to_be_bad(i32 %x) {
  %count = call i32 @llvm.nvvm.move.i32(i32 32)
  %s = shl i32 %x, %count
  ret i32 %s
}
