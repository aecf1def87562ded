// RUN: %rule %s
//--- declarations
extern "C"__global__ void declared(); // shown
