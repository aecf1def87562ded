; RUN: %opt -passes=ptxlower-lower-builtins,ptxlower-pin-accumulators %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @multiplies(
; CHECK: wgmma.wait_group
; CHECK-COUNT-4: asm sideeffect "", "=f,0"
; CHECK-NEXT: store float
; CHECK-NEXT: ret void
define void @multiplies(i64 %a, i64 %b) #0 {
  %d = alloca [4 x float]
  call void @__nvvm_wgmma_m64n8k16_f32_f16_f16_ss(ptr %d, i64 %a, i64 %b, i1 true, i32 1, i32 1, i32 0, i32 0)
  call void @__nvvm_wgmma_wait_group(i32 0)
  ret void
}

; CHECK-LABEL: @only_waits(
; CHECK-NOT: asm sideeffect ""
define void @only_waits() #0 {
  %d = alloca [4 x float]
  call void @__nvvm_wgmma_wait_group(i32 0)
  ret void
}

declare void @__nvvm_wgmma_m64n8k16_f32_f16_f16_ss(ptr, i64, i64, i1, i32, i32, i32, i32)
declare void @__nvvm_wgmma_wait_group(i32)

attributes #0 = { "target-cpu"="sm_90a" "target-features"="+ptx88" }
