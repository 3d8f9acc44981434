"""Texts as bags of character n-grams. These see what embeddings blur: brands, codes and the parts of compounds."""

import re
import unicodedata
import zlib
from array import array
from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array

from sotto_tools.alignment.vectors import Floats, Indices

BUCKETS = 1 << 17  # N-grams are hashed, so that no script or vocabulary needs more columns.
ACCENTS = re.compile("[\u0300-\u036f]")


def by_rarity(columns: Indices, starts: Indices, width: int) -> csr_array:
    """Rows of length 1, in which rare columns weigh most. Each has the `columns` from its start to the next one's."""
    rarity = np.log((len(starts) + 1) / np.bincount(columns, minlength=width).clip(1), dtype=np.float32)
    rows = csr_array((rarity[columns], columns, starts), shape=(len(starts) - 1, width))
    rows.data /= np.repeat(np.sqrt(rows.power(2).sum(axis=1)), np.diff(starts))
    return rows


def bags(texts: Iterable[str], size: int) -> csr_array:
    """A row for each text."""
    columns, starts = array("i"), array("i", [0])
    for text in texts:
        plain = ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
        words = [f" {word} " for word in re.findall(r"\w+", plain)]
        grams = {word[start : start + size] for word in words for start in range(len(word) - size + 1)}
        columns.extend({zlib.crc32(gram.encode()) % BUCKETS for gram in grams})
        starts.append(len(columns))
    return by_rarity(np.asarray(columns), np.asarray(starts), BUCKETS)


def sketch(count: int, width: int) -> csr_array:
    """Folds `count` columns into `width` with random signs, which roughly keeps dot products (a count sketch)."""
    signs = np.random.default_rng(0).choice(np.array([-1, 1], np.float32), count)
    return csr_array((signs, np.arange(count) % width, np.arange(count + 1)), shape=(count, width))


def likeness_to(rows: csr_array, anchors: Indices, width: int) -> Floats:
    """How much each row is spelled like each of the rows `anchors`, folded into `width` columns.

    If the anchors of two languages are each other's translations, these vectors can be compared across the languages:
    "Dog Beds" is like "Dog Bowls" as "Hundebetten" is like "Hundenäpfe".
    """
    folded = sketch(len(anchors), width)
    vectors: Floats = rows @ (rows[anchors].T @ folded).toarray(order="C")
    # An anchor is no evidence for itself.
    vectors[anchors, folded.indices] -= folded.data * rows[anchors].power(2).sum(axis=1)
    return vectors
