// RUN: %rule %s
// FLAGS: -default-device
// PTX: \.global .*counter
//--- declarations
int counter; // shown
int next() { return ++counter; } // shown
//--- device
return next() > 0;
