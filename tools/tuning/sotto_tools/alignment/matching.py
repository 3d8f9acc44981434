"""Finds which of two lists' texts are each other's translation, where either list has texts that the other lacks.

The surest candidates teach the shop's vocabulary and which of its categories correspond, and all are scored again. A
pair is kept if it is well ahead of its rivals on both sides.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from sotto_tools.alignment.candidates import Candidates, Embed, Item, level_bags, propose
from sotto_tools.alignment.spelling import bags, likeness_to
from sotto_tools.alignment.vectors import Floats, Indices, dots, lengths, normalise

LONGEST = 200  # Characters of a text that are compared.
LESSON_WIDTH = 512

# Log odds, like the candidates' own.
VOCABULARY = 3.5
FAMILIARITY = -3.0  # Words that the surest pairs have should agree, so their silence counts against a pair.
OTHER_CATEGORY = -5.0  # Half of what was fitted, since a shop may file a product differently in each language.

LEAST_LEAD = 2.5
EASED_BY_WITNESS = 0.35  # Drafts and categories each make a smaller lead as safe.
LEAST_LEAD_TO_TEACH = 0.25
LEAST_EVIDENCE = 1.0  # Without the category. In a small catalogue a wrong pair may have no close rival.
NO_RIVAL = 0.0  # The score of two unrelated texts.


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


def taught(
    sources: csr_array, targets: csr_array, i: Indices, j: Indices, is_anchor: NDArray[np.bool_]
) -> tuple[Floats, Floats]:
    """For each pair of rows: whether both are like the same anchors, and how like some anchor either is."""
    left, right = likeness_to(sources, i[is_anchor], LESSON_WIDTH), likeness_to(targets, j[is_anchor], LESSON_WIDTH)
    familiarity = np.maximum(lengths(left)[i], lengths(right)[j]).clip(max=0.8)
    return dots(normalise(left), normalise(right), i, j), familiarity


def with_lessons(found: Candidates, sources: Sequence[Item], targets: Sequence[Item]) -> Candidates:
    """Adds what the leading pairs say about the words and the categories of the others."""
    is_anchor = leads(found) > LEAST_LEAD_TO_TEACH
    if not is_anchor.any():
        return found
    i, j = found.i, found.j - len(sources)
    left, right = (bags((item.text for item in side), 4) for side in (sources, targets))
    agreement, familiarity = taught(left, right, i, j, is_anchor)
    evidence = found.evidence + VOCABULARY * agreement + FAMILIARITY * familiarity

    left, right = (level_bags(side)[1] for side in (sources, targets))
    agreement, familiarity = taught(left, right, i, j, is_anchor)
    are_filed = (np.diff(left.indptr)[i] > 0) & (np.diff(right.indptr)[j] > 0)
    category = found.category + OTHER_CATEGORY * are_filed * familiarity * (1 - agreement)
    return found._replace(evidence=evidence, category=category)


def match(sources: Sequence[Item], targets: Sequence[Item], embed: Embed) -> list[tuple[int, int]]:
    """Indices of a source and its translation. No text is in two pairs."""
    if not sources or not targets:
        return []
    sources, targets = ([item._replace(text=item.text[:LONGEST]) for item in side] for side in (sources, targets))
    found = with_lessons(propose(sources, targets, embed), sources, targets)
    witnesses = any(item.draft for item in sources) + bool(found.category.any())
    kept = (leads(found) >= LEAST_LEAD - EASED_BY_WITNESS * witnesses) & (found.evidence >= LEAST_EVIDENCE)
    return list(zip(found.i[kept].tolist(), (found.j[kept] - len(sources)).tolist(), strict=True))
