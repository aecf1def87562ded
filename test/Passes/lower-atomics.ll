; RUN: %opt -passes=ptxlower-lower-atomics %s | FileCheck %s
; RUN: %opt -passes='ptxlower-lower-atomics<keep-ir>' %s | FileCheck %s --check-prefix=KEPT

target triple = "nvptx64-nvidia-cuda"

; CHECK: asm sideeffect "atom.release.cta.add.u32
; CHECK: store i32 %{{.*}}, ptr %p
; KEPT: atomicrmw add
define void @f(ptr %p) "target-cpu"="sm_90" {
  %old = atomicrmw add ptr %p, i32 1 syncscope("block") release
  store i32 %old, ptr %p
  ret void
}
