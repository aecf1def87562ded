; RUN: %opt -passes=ptxlower-int128-conversions %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @wide(
; CHECK-NOT: uitofp i128
; CHECK: uitofp i64
; CHECK: fmul double
define double @wide(i128 %x) {
  %y = uitofp i128 %x to double
  ret double %y
}

; CHECK-LABEL: @narrow(
; CHECK-NEXT: uitofp i64 %x
; CHECK-NEXT: ret
define double @narrow(i64 %x) {
  %y = uitofp i64 %x to double
  ret double %y
}
