; RUN: %opt -passes=ptxlower-shield-comparisons,ptxlower-shield-backend %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@even = internal addrspace(3) global float undef
@odd = internal addrspace(3) global float undef
; CHECK-NOT: @table
@table = private unnamed_addr constant [2 x ptr] [ptr addrspacecast (ptr addrspace(3) @even to ptr), ptr addrspacecast (ptr addrspace(3) @odd to ptr)]

; CHECK-LABEL: @look_up(
; CHECK: select i1 {{.*}}@odd{{.*}}@even
define ptr @look_up(i64 %i) {
  %entry = getelementptr [2 x ptr], ptr @table, i64 0, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

; CHECK-LABEL: @copy(
; CHECK: [[SLOT:%.*]] = alloca [2 x ptr]
; CHECK: store [2 x ptr] {{.*}}, ptr [[SLOT]]
define void @copy(ptr %to) {
  call void @llvm.memcpy(ptr %to, ptr @table, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @guarded_shift(
; CHECK: [[SAME:%.*]] = call i64 asm
; CHECK: icmp ult i64 [[SAME]], 64
define i64 @guarded_shift(i64 %n) {
  %good = icmp ult i64 %n, 64
  %s = shl i64 1, %n
  %r = select i1 %good, i64 %s, i64 0
  ret i64 %r
}

; CHECK-LABEL: @sign_bit(
; CHECK-NEXT: shl i32 %x, 31
; CHECK-NEXT: shl nsw i32 %x, 30
define void @sign_bit(i32 %x) {
  shl nsw i32 %x, 31
  shl nsw i32 %x, 30
  ret void
}

; CHECK-LABEL: @flushed(
; CHECK: @llvm.arithmetic.fence.f32(float %f)
define i1 @flushed(i32 %x) "denormal-fp-math-f32"="preserve-sign" {
  %f = bitcast i32 %x to float
  %zero = fcmp oeq float %f, 0.0
  ret i1 %zero
}
