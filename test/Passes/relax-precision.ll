; RUN: %opt -passes='ptxlower-relax-precision<use_fast_math>' %s | FileCheck %s --check-prefixes=CHECK,FAST
; RUN: %opt -passes='ptxlower-relax-precision<prec-div=false>' %s | FileCheck %s --check-prefixes=CHECK,FULL

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @single(
; FAST: fdiv afn float
; FAST: call afn float @llvm.sqrt.f32
; FAST: @__nv_fast_powf(float %r, float %y)
; FAST: @__nv_fast_expf(
; FULL: @llvm.nvvm.div.full(float %x, float %y)
; FULL: call float @llvm.sqrt.f32
; FULL: @__nv_powf(
define float @single(float %x, float %y) {
  %q = fdiv float %x, %y
  %r = call float @llvm.sqrt.f32(float %q)
  %p = call float @__nv_powf(float %r, float %y)
  %e = call float @llvm.exp.f32(float %p)
  ret float %e
}

; CHECK-LABEL: @double_stays_exact(
; CHECK: fdiv double
; CHECK: @llvm.exp.f64
define double @double_stays_exact(double %x, double %y) {
  %q = fdiv double %x, %y
  %e = call double @llvm.exp.f64(double %q)
  ret double %e
}

declare float @__nv_powf(float, float)
