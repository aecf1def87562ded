#include <iostream>
#include <ptxlower/Compiler.h>

int main() {
  ptxlower::Request Request;
  Request.Text = "__global__ void k(int *p) { atomicAdd_block(p, STEP); }";
  Request.Options = {"--cuda-gpu-arch=sm_90", "-DSTEP=2"};
  ptxlower::Result Result = ptxlower::Compiler().compile(Request);
  std::cerr << Result.Log;
  std::cout << Result.Output;
  return Result.Succeeded ? 0 : 1;
}
