// RUN: %rule %s
// FLAGS: -w
//--- device
#pragma unroll // shown
int sum = 0; // shown
#pragma unroll -(int)sizeof(T)
for (int i = 0; i < 4; ++i)
  sum += i;
return sum == 6;
