// RUN: %rule %s
//--- device
long wide = blockDim.x;
int narrow[] = {wide}; // shown
return narrow[0] == 1;
