// RUN: %rule %s
// PTX: \.global .*squares\w*\[80000\]
//--- declarations
const int squares[20000] = {0, 1, 4}; // shown
//--- device
return squares[blockDim.x] == 1;
