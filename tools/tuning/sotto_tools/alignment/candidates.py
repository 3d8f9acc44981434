"""Proposes a few partners for each text of two lists, and says what speaks for each pair.

Sentence embeddings alone pair only a fifth of short product names reliably, so they are one witness of several.
"""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from sotto_tools.alignment.spelling import BUCKETS, bags, by_rarity, sketch
from sotto_tools.alignment.vectors import Floats, Indices, dots, nearest, normalise

Embed = Callable[[Sequence[str]], Floats]

NUMBER = re.compile(r"\d+(?:[.,']\d+|\s\d{3}\b)*")
CANDIDATES = 8  # For each text of either side.
SEARCHED_SPELLING = 6.0  # Its weight in the search, which cannot look at halves.
SPELLING_WIDTH = 256

# The weights are log odds, rounded from logistic regressions on category names. docs/tuning.md has the data.
MEANING = 3.5
CATEGORY = 3.5
SPELLING = 4.5
WEAKER_HALF = 4.0
LENGTH = -2.0
OTHER_NUMBERS = -4.0  # Not fitted: category names have none. It outweighs any likeness between sizes of one product.


class Item(NamedTuple):
    text: str
    levels: Collection[str] = ()  # Of its categories.
    draft: str = ""  # A machine's translation of the text.


class Candidates(NamedTuple):
    """`i` and `j` count through the sources and then the targets."""

    i: Indices
    j: Indices
    evidence: Floats  # What the two texts say.
    category: Floats


def with_draft(item: Item) -> str:
    return f"{item.text} {item.draft}"


def numbers_of(text: str) -> str:
    """Without their separators, since 1,299.50 is 1.299,50."""
    return " ".join(sorted(re.sub(r"\D", "", number) for number in NUMBER.findall(text)))


def centred(vectors: Floats) -> Floats:
    """Without what all of a side's texts share, which is mostly their language. A few texts show little of that."""
    vectors -= vectors.sum(axis=0) / (len(vectors) + 20)
    return normalise(vectors)


def level_bags(items: Sequence[Item]) -> tuple[list[str], csr_array]:
    """The levels that occur, and each item's as a row, in which the rare ones weigh most."""
    levels, columns = np.unique(np.array([one for item in items for one in item.levels], object), return_inverse=True)
    starts = np.cumsum([0, *(len(item.levels) for item in items)])
    return levels.tolist(), by_rarity(columns, starts, len(levels))


def category_vectors(items: Sequence[Item], embed: Embed) -> Floats:
    levels, members = level_bags(items)
    return normalise(members @ centred(embed(levels)))


def disagreement(texts: Sequence[str], i: Indices, j: Indices, count: int) -> Floats:
    """What speaks against each pair. The first `count` texts are the sources."""
    sizes = np.log([len(text) + 3 for text in texts], dtype=np.float32)
    sizes[:count] += sizes[count:].mean() - sizes[:count].mean()  # Some languages are longer.
    _, numbers = np.unique(np.array([numbers_of(text) for text in texts], object), return_inverse=True)
    against: Floats = LENGTH * abs(sizes[i] - sizes[j]) + OTHER_NUMBERS * (numbers[i] != numbers[j])
    return against


def weaker_half(sources: Sequence[Item], targets: Sequence[Item], i: Indices, j: Indices) -> Floats:
    """Siblings share half of a name, as "Wakeboard Fins" and "Wakeboard-Seile" do. A translation shares both halves."""
    firsts = (item.text[: len(item.text) // 2 + 1] for item in targets)
    seconds = (item.text[len(item.text) // 2 - 1 :] for item in targets)
    spelled = bags(chain(map(with_draft, sources), firsts, seconds), 3)
    return np.minimum(dots(spelled, spelled, i, j), dots(spelled, spelled, i, j + len(targets)))


def propose(sources: Sequence[Item], targets: Sequence[Item], embed: Embed) -> Candidates:
    sides, count = (sources, targets), len(sources)
    spelled = bags(map(with_draft, chain(*sides)), 3)
    meaning = np.concatenate([centred(embed([item.text for item in side])) for side in sides])
    width = meaning.shape[1]
    has_categories = all(any(item.levels for item in side) for side in sides)

    # The witnesses lie side by side, scaled so that one dot product is their weighted sum.
    searched = np.empty((len(meaning), SPELLING_WIDTH + width * (1 + has_categories)), np.float32)
    spellings, meanings, categories = np.split(searched, [SPELLING_WIDTH, SPELLING_WIDTH + width], axis=1)
    np.multiply(meaning, MEANING**0.5, out=meanings)
    del meaning
    spellings[:] = (spelled @ (sketch(BUCKETS, SPELLING_WIDTH) * SEARCHED_SPELLING**0.5)).toarray()
    if has_categories:
        for side, rows in zip(sides, np.split(categories, [count]), strict=True):
            np.multiply(category_vectors(side, embed), CATEGORY**0.5, out=rows)

    total = len(searched)
    forth = np.arange(count)[:, None] * total + count + nearest(searched[:count], searched[count:], CANDIDATES)
    back = nearest(searched[count:], searched[:count], CANDIDATES) * total + np.arange(count, total)[:, None]
    i, j = np.divmod(np.union1d(forth, back), total)
    evidence = dots(meanings, meanings, i, j) + SPELLING * dots(spelled, spelled, i, j)
    evidence += WEAKER_HALF * weaker_half(sources, targets, i, j)
    evidence += disagreement([item.text for item in chain(*sides)], i, j, count)
    if not has_categories:
        return Candidates(i, j, evidence, np.zeros_like(evidence))
    # Siblings are alike in what their category says of them, so that likeness does not count twice.
    shared = (dots(meanings, categories, i, j) + dots(categories, meanings, i, j)) / 2
    return Candidates(i, j, evidence, dots(categories, categories, i, j) - shared)
