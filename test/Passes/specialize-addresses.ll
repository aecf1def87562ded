; RUN: %opt -passes=ptxlower-lower-builtins,ptxlower-specialize-addresses %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@tile = addrspace(3) global [256 x i32] undef, align 32

; CHECK-LABEL: @f(
; CHECK: wmma.m16n16k16.load.a.row.stride.f16.p3(ptr addrspace(3) {{.*}}@tile,
; CHECK: wmma.m16n16k16.load.a.row.stride.f16.p0(ptr {{.*}}%anywhere,
define void @f(ptr %fragment, ptr %anywhere) "target-cpu"="sm_90" {
  call void @__hmma_m16n16k16_ld_a(ptr %fragment, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i32 16, i32 0)
  call void @__hmma_m16n16k16_ld_a(ptr %fragment, ptr %anywhere, i32 16, i32 0)
  ret void
}

declare void @__hmma_m16n16k16_ld_a(ptr, ptr, i32, i32)
