; Execution/packed_integers.py checks the values.
; RUN: %opt -passes=ptxlower-expand-video-instructions %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @plain(
; CHECK-NOT: asm
; CHECK: ret
define i32 @plain(i32 %a, i32 %b) {
  %r = call i32 asm "vsub4.s32.s32.s32.sat $0,$1,$2,$3;", "=r,r,r,r"(i32 %a, i32 %b, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @others(
; CHECK-COUNT-3: call i32 asm
define i32 @others(i32 %a, i32 %b) {
  %mixed = call i32 asm "vsub4.s32.u32.s32.sat $0,$1,$2,$3;", "=r,r,r,r"(i32 %a, i32 %b, i32 0)
  %summed = call i32 asm "vadd4.u32.u32.u32.add $0,$1,$2,$3;", "=r,r,r,r"(i32 %a, i32 %b, i32 %mixed)
  %masked = call i32 asm "vadd4.u32.u32.u32 $0.b0,$1,$2,$3;", "=r,r,r,r"(i32 %a, i32 %b, i32 %summed)
  ret i32 %masked
}
