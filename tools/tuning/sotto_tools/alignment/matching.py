"""Finds which of two lists' texts are each other's translation, where either list has texts that the other lacks.

Sentence embeddings alone pair only a fifth of short product names reliably, so they are one witness of several. One
search proposes a few candidates for each text. These are scored, the surest teach the shop's vocabulary, and all are
scored again. A pair is kept if it is well ahead of its rivals on both sides.
"""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from sotto_tools.alignment.spelling import BUCKETS, bags, likeness_to, sketch
from sotto_tools.alignment.vectors import Floats, Indices, dots, lengths, nearest, normalise

Embed = Callable[[Sequence[str]], Floats]

NUMBER = re.compile(r"\d+(?:[.,']\d+|\s\d{3}\b)*")
LONGEST = 200  # Characters of a text that are compared.
CANDIDATES = 8  # For each text of either side.
SEARCHED_SPELLING = 6.0  # Its weight in the search, which cannot look at halves.
SPELLING_WIDTH = 256
VOCABULARY_WIDTH = 512

# The weights are log odds, rounded from logistic regressions on category names. docs/tuning.md has the data.
MEANING = 3.5
CATEGORY = 3.5
SPELLING = 3.5
WEAKER_HALF = 6.0
VOCABULARY = 4.5
FAMILIARITY = -3.0  # Words that the surest pairs have should agree, so their silence counts against a pair.
LENGTH = -2.5
OTHER_NUMBERS = -4.0  # Not fitted: category names have none. It outweighs any likeness between sizes of one product.

LEAST_LEAD = 2.75
EASED_BY_WITNESS = 0.5  # Drafts and categories each make a smaller lead as safe.
LEAST_LEAD_TO_TEACH = 0.25
LEAST_EVIDENCE = 1.0  # Without the category. In a small catalogue a wrong pair may have no close rival.
NO_RIVAL = 0.0  # The score of two unrelated texts.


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


def category_vectors(items: Sequence[Item], embed: Embed) -> Floats:
    """The sum of each item's levels, of which the rare ones weigh most."""
    levels, columns, counts = np.unique(
        np.array([level for item in items for level in item.levels], object), return_inverse=True, return_counts=True
    )
    rarity = np.log((len(items) + 1) / counts, dtype=np.float32)
    starts = np.cumsum([0, *(len(item.levels) for item in items)])
    members = csr_array((rarity[columns], columns, starts), shape=(len(items), len(levels)))
    return normalise(members @ centred(embed(levels.tolist())))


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
    return Candidates(i, j, evidence, dots(categories, categories, i, j))


def leads(found: Candidates) -> Floats:
    """How far each candidate is ahead of its two texts' next best, on average. It is 0 unless it is best for both."""
    scores = found.evidence + found.category

    def lead_among(texts: Indices) -> Floats:
        order = np.lexsort((-scores, texts))
        ranked, is_first = scores[order], np.diff(texts[order], prepend=-1) != 0
        next_best = np.where(np.roll(is_first, -1), NO_RIVAL, np.roll(ranked, -1))
        lead = np.zeros_like(scores)
        lead[order] = is_first * (ranked - next_best)
        return lead

    forth, back = lead_among(found.i), lead_among(found.j)
    return np.where(np.minimum(forth, back) > 0, (forth + back) / 2, 0)


def with_vocabulary(found: Candidates, sources: Sequence[Item], targets: Sequence[Item]) -> Candidates:
    """Adds what the leading pairs say about the words of the others."""
    anchors = leads(found) > LEAST_LEAD_TO_TEACH
    if not anchors.any():
        return found
    i, j = found.i, found.j - len(sources)
    left = likeness_to(bags((item.text for item in sources), 4), i[anchors], VOCABULARY_WIDTH)
    right = likeness_to(bags((item.text for item in targets), 4), j[anchors], VOCABULARY_WIDTH)
    familiarity = np.maximum(lengths(left)[i], lengths(right)[j]).clip(max=0.8)
    agreement = dots(normalise(left), normalise(right), i, j)
    return found._replace(evidence=found.evidence + VOCABULARY * agreement + FAMILIARITY * familiarity)


def match(sources: Sequence[Item], targets: Sequence[Item], embed: Embed) -> list[tuple[int, int]]:
    """Indices of a source and its translation. No text is in two pairs."""
    if not sources or not targets:
        return []
    sources, targets = ([item._replace(text=item.text[:LONGEST]) for item in side] for side in (sources, targets))
    found = with_vocabulary(propose(sources, targets, embed), sources, targets)
    witnesses = any(item.draft for item in sources) + bool(found.category.any())
    kept = (leads(found) >= LEAST_LEAD - EASED_BY_WITNESS * witnesses) & (found.evidence >= LEAST_EVIDENCE)
    return list(zip(found.i[kept].tolist(), (found.j[kept] - len(sources)).tolist(), strict=True))
