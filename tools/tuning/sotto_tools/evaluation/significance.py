"""Tells which differences between systems are more than chance, for any measure that is computed from summed counts.

Every system is scored on the same random halves of the segments. A coin decides for each segment whether it is in a
half. Halves of a fixed size would call three wins out of three significant: with coins, one half in eight is empty and
a tie, and for a mean the test is exactly the paired permutation test.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

HALVES = 1000
HALVES_AT_ONCE = 50  # Bounds the memory.
LEVEL = 0.05  # For both sides together.

Json = dict[str, Any]
Counts = NDArray[np.int64]  # (system, segment, count)
Score = Callable[[list[int]], float]  # From counts that are summed over segments. Higher is better.


def percent(counts: list[int]) -> float:
    """The score of (hits, tries)."""
    return 100 * counts[0] / max(counts[1], 1)


def score_halves(counts: Counts, score: Score) -> NDArray[np.float64]:
    """(system, half)"""
    coins = np.random.default_rng(0)
    values = counts.astype(np.float64)
    shape = (HALVES_AT_ONCE, counts.shape[1])
    sums = np.concatenate([(coins.random(shape) < 0.5) @ values for _ in range(HALVES // HALVES_AT_ONCE)], axis=1)
    return np.array([[score(half) for half in system] for system in sums.astype(np.int64).tolist()])


def interval(values: NDArray[np.float64]) -> list[float]:
    return [float(end) for end in np.quantile(values, [LEVEL / 2, 1 - LEVEL / 2])]


def rank_clusters(scores: Sequence[float], different: set[frozenset[int]]) -> list[int]:
    """From 1. A cluster ends where every system so far is significantly better than every later one, as at WMT."""
    order = sorted(range(len(scores)), key=lambda system: -scores[system])
    clusters, cluster = [0] * len(scores), 1
    for place, system in enumerate(order, 1):
        clusters[system] = cluster
        cluster += all(frozenset((a, b)) in different for a in order[:place] for b in order[place:])
    return clusters


def compare(names: Sequence[str], counts: Counts, score: Score) -> Json:
    """Each system's score, and each pair's difference. The pairs with the first system come first."""
    scores = [score(total) for total in counts.sum(axis=1).tolist()]
    halves = score_halves(counts, score)
    pairs = {}
    for a, b in combinations(range(len(names)), 2):
        difference, gaps = scores[b] - scores[a], halves[b] - halves[a]
        dissent = int(np.sum(gaps * difference <= 0))
        p = min(2 * (dissent + 1) / (HALVES + 1), 1.0)
        pairs[frozenset((a, b))] = {
            "system": names[b],
            "against": names[a],
            "difference": difference,
            "interval": interval(gaps),
            "p": p,
            "significant": p < LEVEL,
        }
    clusters = rank_clusters(scores, {pair for pair, found in pairs.items() if found["significant"]})
    return {
        "systems": [
            {"name": name, "score": scores[index], "interval": interval(halves[index]), "cluster": clusters[index]}
            for index, name in enumerate(names)
        ],
        "pairs": list(pairs.values()),
    }
