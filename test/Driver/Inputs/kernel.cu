extern "C" __global__ void k(float *p) { atomicAdd(p, sqrtf(p[1]) / p[2] + p[3] * p[4]); }
