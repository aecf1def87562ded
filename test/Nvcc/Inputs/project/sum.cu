static __global__ void add(int *cells) { atomicAdd(cells + blockDim.x, cells[threadIdx.x]); }

int sum(int *cells, int count) {
  cells[count] = 0;
  add<<<1, count>>>(cells);
  return cudaDeviceSynchronize() ? 0 : cells[count];
}
