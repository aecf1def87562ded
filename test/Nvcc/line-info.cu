// -lineinfo gives the calls that inlined code came through, and changes no instruction.

// RUN: %ptx -lineinfo %s -o - | %assembled | FileCheck %s --implicit-check-not='<'{{[a-z]}}
// RUN: ptxlower-nvcc -arch=sm_90 -cubin %s -o %t.plain && nvdisasm -c %t.plain | grep '^ */\*' > %t.sass
// RUN: ptxlower-nvcc -arch=sm_90 -cubin %s -o %t.lines -lineinfo
// RUN: nvdisasm -c %t.lines | grep '^ */\*' | diff - %t.sass
// RUN: nvdisasm -c -gi %t.lines | FileCheck %s --check-prefix=SASS

__device__ float square(float V) { return V * V; }
__device__ float twice(float V) { return square(V) + square(V + 1); }

// CHECK:      .loc 1 [[@LINE+10]] [[COLUMN:[0-9]+]]{{$}}
// CHECK:      .loc 1 10 {{[0-9]+}}, function_name [[TWICE:.*]], inlined_at 1 [[@LINE+9]]
// CHECK:      .loc 1 9 {{[0-9]+}}, function_name [[SQUARE:.*]], inlined_at 1 10
// CHECK:      .loc 1 [[@LINE+8]] 16{{$}}
// CHECK-NEXT: sqrt
// CHECK:      [[SQUARE]]:
// CHECK-NEXT: .b8 115,113,117,97,114,101,0
// SASS: line 9 inlined at "{{.*}}line-info.cu", line 10
__global__ void k(float *P, int N) {
  for (int I = threadIdx.x; I < N; I += 32)
    P[I] = twice(P[I]);
  atomicAdd(P, sqrtf(P[N]));
}
