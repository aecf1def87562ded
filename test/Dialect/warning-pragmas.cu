// RUN: %rule %s
// FLAGS: --diag-error=177
//--- device
#pragma nv_diagnostic push
#pragma nv_diag_suppress 177 // shown
int unused; // shown
return true;
#pragma nv_diagnostic pop
