// RUN: %rule %s
//--- declarations
inline __device__ int sensor() { return 1; }
ON_DEVICE(constexpr __device__ int doubled() { return 2 * sensor(); }) // shown
