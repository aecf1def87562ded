; RUN: %opt -passes='ptxlower-limit-registers<maxrregcount=40>' %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK: @free() #[[FREE:[0-9]]]
define ptx_kernel void @free() {
  ret void
}

; CHECK: @bounded() #[[BOUNDED:[0-9]]]
define ptx_kernel void @bounded() "nvvm.maxntid"="64" {
  ret void
}

; CHECK: #[[FREE]] = { "nvvm.maxnreg"="40" }
; CHECK: #[[BOUNDED]] = { "nvvm.maxntid"="64" }
