"""Runs CuPy's operations on the simulator, and prints a digest of each result.

The arguments name groups of operations. A group that starts with "all-" runs for more types.
"""

import hashlib
import os
import sys
import tempfile

scratch = tempfile.TemporaryDirectory()
os.environ.update(CUPY_CACHE_DIR=scratch.name, CUPY_ACCELERATORS="")

import numpy  # noqa: E402
from simulated_cupy import cupy as cp  # noqa: E402

# isort: split
from cupy._core import _accelerator  # noqa: E402
from cupyx.scipy import ndimage, sparse, special  # noqa: E402


def values(kind, *shape):
    numbers = numpy.random.default_rng(len(shape)).integers(1, 40, (2, *shape))
    is_complex = numpy.dtype(kind).kind == "c"
    return cp.asarray((numbers[0] + 1j * numbers[1] if is_complex else numbers[0]).astype(kind))


def elementwise(kind):
    a = values(kind, 6, 8)
    yield from (a + a, a * a[0], a.T / 3, abs(a), a > 7, cp.sqrt(a), a.astype("?"), a**2)
    yield from (cp.where(a > 9, a, a[::-1]), cp.take(a, cp.arange(5)), cp.concatenate([a, a]))
    yield from (cp.sin(a), cp.log(a), cp.tanh(a), cp.round(a / 7, 1), cp.maximum(a, a[::-1]))
    yield cp.fuse(kernel_name="fused")(lambda x: x * x + x)(a)
    if a.dtype.kind != "c":
        yield from (a // 3, a % 5, cp.clip(a, 5, 20), special.erf(a / 40), special.gammaln(a))


def reduction(kind):
    a = values(kind, 6, 8)
    yield from (a.sum(), a.max(0), a.argmin(1), a.mean(1), a.any(), cp.count_nonzero(a))
    yield from (a.var(), cp.nansum(a, 0), a.cumsum(), a.cumsum(1))


def cub(kind):
    a = values(kind, 6, 64)
    _accelerator.set_reduction_accelerators(["cub"])
    yield from (a.sum(1), a.max(1), a.argmin(1), a.any(1))
    _accelerator.set_reduction_accelerators([])


def sort(kind):
    a = values(kind, 16384)
    ordered = cp.arange(40).astype(kind)
    yield cp.searchsorted(ordered, a)
    yield cp.nonzero(a > 20)[0]
    if a.dtype.kind != "c":
        yield cp.partition(a, 3)[3]
        yield a[cp.argpartition(a, 3)[3]]


def sparse_matrices(kind):
    if kind not in ("f4", "f8", "c8", "c16"):
        return
    dense = values(kind, 6, 8)
    indices = cp.asarray(numpy.arange(24, dtype="i4") * 2 % 8)
    m = sparse.csr_matrix((values(kind, 24), indices, cp.arange(0, 25, 4, "i4")), dense.shape)
    yield from (m.data, m.diagonal(), m.multiply(m).data, m.multiply(dense).data, m[1:4].data)
    yield from (m[cp.array([1, 2]), cp.array([3, 4])], m.maximum(m * 2).data, (m > m * 2).indptr)
    if dense.dtype.kind == "f":
        yield from (m.max(1).data, m.argmax(1))


def images(kind):
    if numpy.dtype(kind).kind == "c" or kind == "f2":
        return
    a = values(kind, 8, 8)
    yield from (ndimage.correlate(a, cp.ones((3, 3))), ndimage.gaussian_filter(a, 1))
    yield from (ndimage.median_filter(a, 3), ndimage.maximum_filter(a, 3), ndimage.sobel(a))
    yield from (ndimage.zoom(a, 2, order=1), ndimage.shift(a, 0.5, order=3))
    yield from (ndimage.binary_erosion(a > 9), ndimage.rotate(a, 30, order=1))


GROUPS = {
    "elementwise": elementwise,
    "reduction": reduction,
    "cub": cub,
    "sort": sort,
    "sparse": sparse_matrices,
    "ndimage": images,
}
for argument in sys.argv[1:]:
    group = argument.removeprefix("all-")
    for kind in ["f4"] if group == argument else ["f2", "f4", "f8", "i1", "u4", "i8", "c8"]:
        for index, result in enumerate(GROUPS[group](kind)):
            array = cp.asnumpy(result)
            # The compilers may fuse different operations.
            text = numpy.array2string(array, threshold=9999, formatter={"all": "{:.3g}".format})
            print(group, kind, index, array.shape, hashlib.md5(text.encode()).hexdigest())
