; RUN: %opt -passes='ptxlower-keep-assembly,function(early-cse),ptxlower-drop-unused-assembly,verify' %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @surface(
; CHECK-COUNT-2: asm sideeffect "suld
define i32 @surface(i64 %s) {
  %a = call i32 asm "suld.b.1d.b32.trap $0, [$1, {0}];", "=r,l"(i64 %s) nounwind memory(none)
  call void asm sideeffect "sust.b.1d.b32.trap [$0, {0}], 1;", "l"(i64 %s)
  %b = call i32 asm "suld.b.1d.b32.trap $0, [$1, {0}];", "=r,l"(i64 %s) nounwind memory(none)
  %sum = add i32 %a, %b
  ret i32 %sum
}

; CHECK-LABEL: @without_memory(
; CHECK-COUNT-1: brev.b32
; CHECK-NOT: brev.b32
; CHECK-COUNT-2: %clock
; CHECK-COUNT-2: selp.b32
define void @without_memory(i32 %x) {
  %a = call i32 asm "{ .reg .b32 t<2>; brev.b32 t1, $1; mov.b32 $0, t1; }", "=r,r"(i32 %x) memory(none)
  %b = call i32 asm "{ .reg .b32 t<2>; brev.b32 t1, $1; mov.b32 $0, t1; }", "=r,r"(i32 %x) memory(none)
  %c = call i32 asm "mov.b32 $0, %clock;", "=r"() memory(none)
  %d = call i32 asm "mov.b32 $0, %clock;", "=r"() memory(none)
  %e = call i32 asm "selp.b32 $0, 1, 0, mine;", "=r"() memory(none)
  %f = call i32 asm "selp.b32 $0, 1, 0, mine;", "=r"() memory(none)
  call void (...) @use(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %f)
  ret void
}
declare void @use(...)

; CHECK-LABEL: @unused(
; CHECK-NEXT: ret void
define void @unused(i32 %x) {
  %address = add i32 %x, 4
  call i32 asm "ld.shared.b32 $0, [$1];", "=r,r"(i32 %address) memory(none)
  ret void
}
