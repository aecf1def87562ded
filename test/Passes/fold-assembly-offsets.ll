; RUN: %opt -passes=ptxlower-fold-assembly-offsets %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @pointer(
; CHECK-NEXT: "ldmatrix.sync.aligned.m8n8.x1.b16 {$0}, [$1+64];", "=r,l"(ptr %tile)
define i32 @pointer(ptr %tile) {
  %row = getelementptr i8, ptr %tile, i64 64
  %v = call i32 asm sideeffect "ldmatrix.sync.aligned.m8n8.x1.b16 {$0}, [$1];", "=r,l"(ptr %row)
  ret i32 %v
}

; CHECK-LABEL: @integers(
; CHECK-NEXT: [[BYTES:%.*]] = shl i32 %i, 4
; CHECK-NEXT: [[TO:%.*]] = add i32 %tile, [[BYTES]]
; CHECK-NEXT: [$0+48], [$1+-16], 16;", "r,l"(i32 [[TO]], i64 %from)
define void @integers(i32 %tile, i32 %i, i64 %from) {
  %row = or disjoint i32 %i, 3
  %bytes = shl nuw i32 %row, 4
  %to = add i32 %tile, %bytes
  %before = add i64 %from, -16
  call void asm sideeffect "cp.async.cg.shared.global [$0], [$1], 16;", "r,l"(i32 %to, i64 %before)
  ret void
}

; The operand is also a value, the instruction takes no offset, or the sum may wrap.
; CHECK-LABEL: @left_alone(
; CHECK-NOT: +
; CHECK: ret void
define void @left_alone(i64 %base, i32 %narrow) {
  %p = add i64 %base, 8
  call void asm sideeffect "st.u64 [$0], $0;", "l"(i64 %p)
  %width = call i32 asm "txq.width.b32 $0, [$1];", "=r,l"(i64 %p)
  %sum = add i32 %narrow, 8
  %columns = call i32 asm sideeffect "tcgen05.ld.sync.aligned.32x32b.x1.b32 {$0}, [$1];", "=r,r"(i32 %sum)
  %wide = zext i32 %sum to i64
  call void asm sideeffect "st.u32 [$0], 1;", "l"(i64 %wide)
  ret void
}
