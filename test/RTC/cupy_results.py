"""CuPy's own kernels give the same results on the simulator through both libraries."""
# REQUIRES: python-clients, slow
# RUN: %python %s

import cupy_client
import nvrtc

import tools

ours, theirs = tools.in_parallel(cupy_client.run, [nvrtc.OURS, nvrtc.NVIDIAS])
assert len(theirs) > 50
tools.finish([a for a, b in zip(ours, theirs, strict=True) if a != b], f"{len(ours)} results")
