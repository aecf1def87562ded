; The checks follow an argument to its callers, also through an invoke.
; RUN: not ptxlower -O0 %s -o %t.ptx 2>&1 | FileCheck %s
; RUN: not ptxlower -O3 %s -o %t.ptx 2>&1 | FileCheck %s

@table = addrspace(4) global i32 0
define internal void @bump(ptr %p) noinline {
  ; CHECK: :[[@LINE+1]]:3: error: the address of this atomic operation points to constant memory
  %old = atomicrmw add ptr %p, i32 1 monotonic
  ret void
}
declare i32 @personality(...)
define ptx_kernel void @k() personality ptr @personality {
  ; CHECK: :[[@LINE+1]]:3: note: 'bump' is called from 'k'
  invoke void @bump(ptr addrspacecast (ptr addrspace(4) @table to ptr)) to label %done unwind label %failed
failed:
  %pad = landingpad { ptr, i32 } cleanup
  unreachable
done:
  ret void
}
