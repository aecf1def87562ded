// RUN: %rule %s
// FLAGS: -w
//--- global
#ifndef __CUDACC_RTC__
#include <cstdio>
#endif
//--- declarations
struct Id { int value; };
//--- device
return printf("%d ", Id{7}) >= 0; // shown
