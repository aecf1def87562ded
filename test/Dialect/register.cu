// RUN: %rule %s
//--- device
register int one = 1; // shown
return one;
