; RUN: %opt -passes=ptxlower-unpin-invariant-loads %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @read_only(
; CHECK-NOT: freeze
; CHECK: ret <4 x float> %v
define <4 x float> @read_only(ptr addrspace(1) %p) {
  %v = load <4 x float>, ptr addrspace(1) %p, !invariant.load !{}
  %f = freeze <4 x float> %v
  ret <4 x float> %f
}

; CHECK-LABEL: @plain(
; CHECK: freeze
define <4 x float> @plain(ptr addrspace(1) %p) {
  %v = load <4 x float>, ptr addrspace(1) %p
  %f = freeze <4 x float> %v
  ret <4 x float> %f
}
