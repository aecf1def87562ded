// A kernel between two of Thrust's algorithms, and a warning.
#include <iostream>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/sequence.h>

#warning "A warning must not cost a second compile."

__global__ void square(float *values) {
  values[threadIdx.x] *= values[threadIdx.x];
}

int main() {
  thrust::device_vector<float> values(256);
  thrust::sequence(values.begin(), values.end());
  square<<<1, 256>>>(values.data().get());
  std::cout << thrust::reduce(values.begin(), values.end()) << '\n';
}
