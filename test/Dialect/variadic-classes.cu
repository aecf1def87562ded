// RUN: %rule %s
// WARNS: cannot pass
//--- declarations
struct Name { __host__ __device__ Name() {} __host__ __device__ Name(const Name &) {} };
__host__ __device__ inline void ignore(...) {}
inline void never_called() { ignore(Name()); } // shown
