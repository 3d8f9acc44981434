"""Groups examples of a like size, and pads them."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

PADDING = -100
LEAST_COUNTED = 8  # Tokens.


class Example(NamedTuple):
    input: list[int]
    labels: list[int]


class Batch(NamedTuple):
    """Each array has a row for each example."""

    inputs: NDArray[np.int32]
    labels: NDArray[np.int32]

    @property
    def tokens(self) -> int:
        return int((self.labels != PADDING).sum())


def padded(rows: Sequence[list[int]]) -> NDArray[np.int32]:
    table = np.full((len(rows), max(map(len, rows))), PADDING, np.int32)
    for place, row in enumerate(rows):
        table[place, : len(row)] = row
    return table


def make_batches(examples: Sequence[Example], tokens: int, draw: random.Random) -> list[Batch]:
    """Each has about `tokens` tokens to write, whatever the context, so a control gets the same steps."""

    def cost(example: Example) -> int:
        # Hundreds of one-word answers, each with its context, would take gigabytes.
        return max(len(example.labels), LEAST_COUNTED)

    # Labels are cut into bands of length, and each band by the inputs' length, so neither side has much padding.
    bands = math.sqrt(sum(map(cost, examples)) / tokens) / 2

    def place(example: Example) -> tuple[int, int]:
        band = int(math.log(cost(example)) * bands)
        # Inputs go up and down in turn, so a batch that spans two bands still has inputs of one length.
        return band, len(example.input) * (-1) ** band

    groups: list[list[Example]] = []
    used = tokens
    for example in sorted(draw.sample(examples, len(examples)), key=place):
        if used >= tokens:
            groups.append([])
            used = 0
        groups[-1].append(example)
        used += cost(example)
    draw.shuffle(groups)
    return [Batch(*map(padded, zip(*group, strict=True))) for group in groups]
