// RUN: %rule %s
// FLAGS: -Xcompiler -fpermissive
// WARNS: address of a temporary
//--- declarations
struct Cell { int value; };
//--- device
return (&Cell{1})->value; // shown
