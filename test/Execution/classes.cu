// A class with a copy constructor is one object, however it reaches a function. nvcc passes the same checks.

// DEFINE: %{build} = -arch=sm_90 -I%S/Inputs --no-compress -cudart=none -w %s %runtime -o %t
// RUN: ptxlower-nvcc %{build} && %on-each-device %t
// RUN: ptxlower-nvcc %{build} -G && %on-each-device %t
// RUN: nvcc %{build} -DNVCC && %on-each-device %t

#include "verify.h"

struct Anchored {
  const Anchored *self = this;
  __device__ Anchored() {}
  __device__ Anchored(const Anchored &) {}
  __device__ bool isWhole() const { return self == this; }
};
namespace outer { template <class T, int N = 1> struct Box { T inside; struct Inner { T inside; }; }; }
typedef struct { Anchored inside; } Unnamed;

template <class T> __device__ __noinline__ bool take(T box) { return box.inside.isWhole(); }
template <class F> __device__ __noinline__ bool call(F f) { return f(); }
struct Plain { __device__ bool isWhole() const { return true; } };

struct Base { bool was; __device__ Base(Anchored a) : was(a.isWhole()) {} };
struct Heir : Base { using Base::Base; };
struct First { __device__ virtual void pad() {} };
struct Second { __device__ virtual bool ask(Anchored) = 0; };
struct Both : First, Second { __device__ bool ask(Anchored a) override { return a.isWhole(); } };

union Overlay { struct { char c; int i; } padded; char bytes[8]; };
__device__ __noinline__ Overlay fill(char c) { Overlay o; for (char &each : o.bytes) each = c; return o; }

__global__ void k() {
  Anchored a;
  struct Local { Anchored inside; };
  VERIFY(take(outer::Box<Plain>()) && take(outer::Box<Anchored>()) && take(outer::Box<Anchored>::Inner()));
  VERIFY(take(Unnamed()) && take(Local()) && call([a] { return a.isWhole(); }));
  Both both;
  VERIFY(Heir(a).was && opaque<Second *>(&both)->ask(a));
  VERIFY(opaque<bool (*)(Anchored)>([](Anchored b) { return b.isWhole(); })(a));
#ifndef NVCC
  VERIFY(fill(7).bytes[2] == 7);
#endif
}

int main() {
  k<<<1, 1>>>();
  return failures();
}
