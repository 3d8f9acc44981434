"""Comparisons between the rows of large matrices, a block at a time, so that memory is linear in the rows."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

BLOCK = 1 << 24  # Similarities held at once.
PAIRS_AT_ONCE = 1024


def lengths(rows: Floats) -> Floats:
    norms: Floats = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return norms


def normalise(rows: Floats) -> Floats:
    """In place. A row of zeros stays one."""
    rows /= np.maximum(lengths(rows), 1e-6)[:, None]
    return rows


def nearest(queries: Floats, keys: Floats, count: int) -> Indices:
    """For each query, the `count` keys with the largest dot products, in no order."""
    count = min(count, len(keys))
    step = max(BLOCK // len(keys), 1)
    found = np.empty((len(queries), count), np.intp)
    for start in range(0, len(queries), step):
        block = queries[start : start + step] @ keys.T
        found[start : start + step] = np.argpartition(block, -count, axis=1)[:, -count:]
    return found


def dots(left: Floats, right: Floats, i: Indices, j: Indices) -> Floats:
    """The dot product of each `left[i]` with its `right[j]`. The matrices may be sparse."""
    parts = (slice(start, start + PAIRS_AT_ONCE) for start in range(0, len(i), PAIRS_AT_ONCE))
    return np.concatenate([(left[i[part]] * right[j[part]]).sum(axis=1) for part in parts])
