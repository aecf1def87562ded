//===- Tests.h - The execution tests --------------------------------------===//

#ifndef PTXLOWER_EXECUTION_INPUTS_TESTS_H
#define PTXLOWER_EXECUTION_INPUTS_TESTS_H

#include "GPU.h"
#include <algorithm>

/// A kernel from the PTX that was built for \p SM, which is 80 or 90.
gpu::Kernel load(const std::string &File, const std::string &Name, int SM = 80);

inline void expect(bool Holds, const std::string &What) {
  if (!Holds)
    gpu::stop(EXIT_FAILURE, What);
}

void testAtomics();
void testWideAtomics();
void testMessagePassing();
void testWMMA();
void testWMMAGemm();
void testTMAGemm();
void testMulticastGemm();
void testAttention();
void testZeroFill();
void testBarrierReductions();
void testHalves();
void testHistogram();
void testCluster();

#endif // PTXLOWER_EXECUTION_INPUTS_TESTS_H
