; RUN: %opt -passes=ptxlower-read-coordinates %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-NOT: @threadIdx =
; CHECK: @gridDim =
@threadIdx = extern_weak addrspace(1) global [3 x i32]
@gridDim = addrspace(1) global [3 x i32] zeroinitializer

; CHECK-LABEL: @member(
; CHECK-NEXT: call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
define i32 @member() {
  %y = load i32, ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(1) @threadIdx to ptr), i64 4)
  ret i32 %y
}

declare void @use(ptr)

; CHECK-LABEL: @reference(
; CHECK: [[COPY:%.*]] = alloca [3 x i32]
; CHECK-COUNT-3: call i32 @llvm.nvvm.read.ptx.sreg.tid
; CHECK: call void @use(ptr [[COPY]])
define void @reference() {
  call void @use(ptr addrspacecast (ptr addrspace(1) @threadIdx to ptr))
  ret void
}

; CHECK-LABEL: @programs_own(
; CHECK-NEXT: load i32, ptr addrspace(1) @gridDim
define i32 @programs_own() {
  %x = load i32, ptr addrspace(1) @gridDim
  ret i32 %x
}
