; RUN: %opt -passes=ptxlower-single-declarations %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK: ".reg .b32 outside;", ""(){{$}}
; CHECK: ".reg .b32 bare;", ""() [[ONCE:#[0-9]]]
; CHECK: "again: bra again;", ""() [[ONCE]]
; CHECK: "{ .reg .b32 own; wait: bra wait; }", ""(){{$}}
; CHECK: ".reg .b32 enclosed;", ""(){{$}}
; CHECK: "fence.proxy.async::generic;", ""(){{$}}
; CHECK: attributes [[ONCE]] = { noduplicate }
define void @f(i1 %more) {
entry:
  call void asm sideeffect ".reg .b32 outside;", ""()
  br label %loop
loop:
  call void asm sideeffect ".reg .b32 bare;", ""()
  call void asm sideeffect "again: bra again;", ""()
  call void asm sideeffect "{ .reg .b32 own; wait: bra wait; }", ""()
  call void asm sideeffect "{", ""()
  call void asm sideeffect ".reg .b32 enclosed;", ""()
  call void asm sideeffect "}", ""()
  call void asm sideeffect "fence.proxy.async::generic;", ""()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
