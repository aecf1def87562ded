; opt has no toolkit to take libdevice from.
; RUN: ptxlower %s -o %t.ptx -mllvm -print-after=ptxlower-link-libdevice 2>&1 | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: define double @f(
; CHECK: call double @__nv_sin(double %x)
; CHECK: call double @llvm.sqrt.f64(
; CHECK: define internal double @__nv_sin(
define double @f(double %x) {
  %s = call double @llvm.sin.f64(double %x)
  %r = call double @llvm.sqrt.f64(double %s)
  ret double %r
}
