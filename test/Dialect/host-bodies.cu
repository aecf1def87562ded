// RUN: %rule %s
//--- declarations
struct Half { short bits; };
ON_DEVICE(__device__) ON_HOST(__host__ __device__) Half negate(Half h) { return {short(-h.bits)}; } // shown
//--- host
return negate(Half{2}).bits == -2; // shown
//--- device
return negate(Half{2}).bits == -2;
