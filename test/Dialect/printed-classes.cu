// RUN: %rule %s
// FLAGS: -w
//--- declarations
struct Id { int value; };
//--- device
return printf("%d ", Id{7}) >= 0; // shown
