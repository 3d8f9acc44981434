"""Pairs the content words of messages and their translations, by how often they occur together.

This is competitive linking on Dice's coefficient. It is rough on rare words, but lexical cohesion asks only about pairs
that recur, and it needs no model.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

LEAST_DICE = 0.3
REACH = 15  # Words from the diagonal. It keeps the work linear in a message's length.

Words = Sequence[str]


def near_pairs(source: Words, target: Words) -> Iterator[tuple[float, int, int]]:
    """The distance from the diagonal, and the two positions."""
    for j in range(len(target)):
        middle = (j + 0.5) * len(source) / len(target) - 0.5
        for i in range(max(round(middle) - REACH, 0), min(round(middle) + REACH + 1, len(source))):
            yield abs(i - middle), i, j


def align(segments: Sequence[tuple[Words, Words]]) -> list[list[tuple[str, str]]]:
    """For each segment, its pairs of a source word and a target word."""
    sources = Counter(word for source, _ in segments for word in set(source))
    targets = Counter(word for _, target in segments for word in set(target))
    together: Counter[tuple[str, str]] = Counter()
    for source, target in segments:
        together.update({(source[i], target[j]) for _, i, j in near_pairs(source, target)})

    def link(source: Words, target: Words) -> list[tuple[str, str]]:
        rivals = [
            (-dice, distance, i, j)
            for distance, i, j in near_pairs(source, target)
            if (dice := 2 * together[source[i], target[j]] / (sources[source[i]] + targets[target[j]])) >= LEAST_DICE
        ]
        links: dict[int, int] = {}
        taken = set()
        for _, _, i, j in sorted(rivals):
            if i not in links and j not in taken:
                links[i] = j
                taken.add(j)
        return [(source[i], target[j]) for i, j in links.items()]

    return [link(source, target) for source, target in segments]
