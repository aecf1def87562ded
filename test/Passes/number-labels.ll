; RUN: %opt -passes=ptxlower-number-labels,verify %s | FileCheck %s --implicit-check-not=blockaddress

target triple = "nvptx64-nvidia-cuda"

; CHECK: @steps = constant [2 x ptr] [ptr inttoptr (i64 1 to ptr), ptr inttoptr (i64 2 to ptr)]
@steps = constant [2 x ptr] [ptr blockaddress(@jump, %add), ptr blockaddress(@jump, %done)]

; CHECK-LABEL: @jump(
; CHECK: switch i64 %{{.*}}, label %add [
; CHECK-NEXT: i64 2, label %done
; CHECK-NEXT: ]
define i32 @jump(ptr %label) {
entry:
  indirectbr ptr %label, [label %add, label %done, label %done]
add:
  br label %done
done:
  %result = phi i32 [ 0, %entry ], [ 0, %entry ], [ 7, %add ]
  ret i32 %result
}
