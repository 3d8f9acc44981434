"""Chooses the sentences that teach the most words."""

import heapq
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

WORD = re.compile(r"[^\W\d_]+")
# What one more sight of a word is worth, against the sight before.
DECAY = 0.7


def words_of(text: str) -> list[str]:
    return WORD.findall(text.casefold())


def choose_for_words(texts: Sequence[str], count: int) -> list[int]:
    """The indices of `count` texts, in order. Each is the one that adds most, for its length, to those before it."""
    units = []
    for text in texts:
        words = words_of(text)
        units.append({*words, *map(" ".join, pairwise(words))})
    spread = Counter(unit for some in units for unit in some)
    seen: Counter[str] = Counter()

    def worth(index: int) -> float:
        # A word that occurs once is as likely a name or a typing error, and a pair teaches less than a word.
        total = sum(DECAY ** seen[unit] * (0.2 if " " in unit else 1) for unit in units[index] if spread[unit] > 1)
        return total / (len(texts[index]) + 30)

    # Worth only falls, so a text that is still best after it was valued again is the best of all.
    heap = [(-worth(index), index) for index in range(len(texts))]
    heapq.heapify(heap)
    chosen: list[int] = []
    while heap and len(chosen) < count:
        _, index = heapq.heappop(heap)
        now = -worth(index)
        if heap and now > heap[0][0] * 0.95:  # Near enough saves most of the rounds.
            heapq.heappush(heap, (now, index))
            continue
        chosen.append(index)
        seen.update(units[index])
    return sorted(chosen)
