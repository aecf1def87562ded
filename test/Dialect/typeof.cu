// RUN: %rule %s
// FLAGS: -std=c++17
//--- device
typeof(sizeof(T)) one = 1; // shown
return one;
