//===- coordinates.h - The built-in variables, with nvcc's types ----------===//

// A pass replaces their uses. They are weak so that the host needs no
// definition either.
extern "C" {
extern const __attribute__((device, weak)) uint3 threadIdx, blockIdx;
extern const __attribute__((device, weak)) dim3 blockDim, gridDim;
}
