// RUN: %rule %s
// FLAGS: -w
//--- device
unsigned all = (1u << 32) - 1; // shown
return all == ~0u && (unsigned char)257.f == 1;
