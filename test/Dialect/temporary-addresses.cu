// RUN: %rule %s
// FLAGS: -Xcompiler -fpermissive
// WARNS: address of a temporary
//--- declarations
struct Cell { int value; };
__device__ Cell make() { return {1}; }
//--- device
return (&make())->value; // shown
