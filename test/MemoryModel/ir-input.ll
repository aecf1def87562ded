; RUN: ptxlower %s -o %t.ptx
; RUN: %assembled < %t.ptx | FileCheck %s
; RUN: llvm-as %s -o %t.bc
; RUN: ptxlower %t.bc -o - | FileCheck %s

; The same passes in opt, where a second run changes nothing.
; RUN: opt -load-pass-plugin=%plugin -passes=ptxlower -S < %s > %t.once
; RUN: opt -load-pass-plugin=%plugin -passes=ptxlower -S < %t.once | diff - %t.once
; RUN: llc -mcpu=sm_100 -mattr=+ptx88 < %t.once | %assembled | FileCheck %s
; RUN: opt -load-pass-plugin=%plugin -O2 < %s | llc -mcpu=sm_100 -mattr=+ptx88 | FileCheck %s

; RUN: not ptxlower -arch=sm_80 %s -o %t.old 2>&1 | FileCheck %s --check-prefix=OLD
; RUN: not ptxlower -arch=sm_90 -mattr=+ptx82 %s -o %t.old 2>&1 | FileCheck %s --check-prefix=OLD

; CHECK: .target sm_100
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: .entry subtract(
; CHECK: atom.relaxed.sys.global.add.u32
; CHECK: neg.s64
; CHECK: atom.acquire.cta.shared.add.u64
define ptx_kernel void @subtract(ptr addrspace(1) %g, ptr addrspace(3) %s, i64 %v) #0 {
  %a = atomicrmw sub ptr addrspace(1) %g, i32 5 monotonic
  %b = atomicrmw sub ptr addrspace(3) %s, i64 %v syncscope("block") acquire
  ret void
}

; CHECK-LABEL: .entry wide(
; CHECK: atom.release.sys.global.exch.b128
define ptx_kernel void @wide(ptr %p, i128 %v) #0 {
; OLD: ir-input.ll:[[@LINE+1]]:3: error: a 128-bit atomic operation needs sm_90 and PTX 8.3
  %old = atomicrmw xchg ptr %p, i128 %v release
  ret void
}

; CHECK-LABEL: .entry builtin(
; CHECK: atom.relaxed.cta.global.max.u32
define ptx_kernel void @builtin(ptr %p) #0 {
  %old = call i32 @__nvvm_atom_cta_max_gen_ui(ptr %p, i32 1)
  ret void
}

declare i32 @__nvvm_atom_cta_max_gen_ui(ptr, i32)

attributes #0 = { "target-cpu"="sm_100" "target-features"="+ptx88" }
