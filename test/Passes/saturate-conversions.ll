; RUN: %opt -passes=ptxlower-saturate-conversions %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK: [[WIDE:%.*]] = call i32 @llvm.nvvm.f2ui.rz(float %x)
; CHECK: trunc i32 [[WIDE]] to i8
define i8 @narrow(float %x) {
  %i = fptoui float %x to i8
  ret i8 %i
}

; CHECK: call i64 @llvm.nvvm.d2ll.rz(double %x)
define i64 @wide(double %x) {
  %i = fptosi double %x to i64
  ret i64 %i
}
