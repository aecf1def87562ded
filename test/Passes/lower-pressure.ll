; RUN: %opt -passes=ptxlower-lower-pressure %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK: "ptxlower-lower-pressure"
define void @f() {
  ret void
}
