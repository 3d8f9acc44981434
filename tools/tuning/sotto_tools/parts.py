"""The endless stream of what a run trains on, in parts that the engine prepares one at a time."""

import math
import pickle
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import NamedTuple

import torch
from torch.utils.data import DataLoader

from sotto_tools.batches import Batch, make_batches
from sotto_tools.engine import Row
from sotto_tools.examples import conversations_of, prepare, vary_context
from sotto_tools.files import replacing

# Each part starts the engine, and training waits for the first.
LEAST_PART_ROWS = 2000
MOST_PART_ROWS = 60_000
# Passes draw new windows until so many rows are prepared, and are then read again: a GPU learns faster than the
# engine prepares.
FRESH_ROWS = 500_000
GPU_WORKERS = 4


class Part(NamedTuple):
    batches: list[Batch]
    unusable: float  # The share of sentences that gave no example.
    marked: Counter[int]  # How many examples have each token.


def make_part(rows: Sequence[Row], models: Path, batch_tokens: int, draw: random.Random) -> Part:
    examples, unusable = prepare(vary_context(rows, draw), models)
    marked = Counter(token for example in examples for token in set(example.input))
    return Part(make_batches(examples, batch_tokens, draw), unusable, marked)


@dataclass
class Parts:
    """The same number gives the same part, in any process and after a kill."""

    rows: Sequence[Row]
    work: Path
    batch_tokens: int
    seed: int

    def __post_init__(self) -> None:
        chats = conversations_of(self.rows)
        self.chats = random.Random(self.seed).sample(chats, len(chats))
        self.in_a_pass = min(math.ceil(len(self.rows) / MOST_PART_ROWS), len(chats))
        self.distinct = self.in_a_pass * math.ceil(FRESH_ROWS / max(len(self.rows), LEAST_PART_ROWS))

    def __getitem__(self, number: int) -> Part:
        path = self.work / f"part-{number % self.distinct}.pickle"
        if not path.exists():
            with replacing(path) as draft:
                draft.write_bytes(pickle.dumps(self.make(number % self.distinct)))
        part: Part = pickle.loads(path.read_bytes())
        random.Random(number).shuffle(part.batches)
        return part

    def make(self, number: int) -> Part:
        chats = self.chats[number % self.in_a_pass :: self.in_a_pass] * math.ceil(LEAST_PART_ROWS / len(self.rows))
        rows = [
            row | {"conversation": str(name)} if row.get("conversation") else row
            for name, chat in enumerate(chats)
            for row in chat
        ]
        return make_part(rows, self.work / "models", self.batch_tokens, random.Random(f"{self.seed} {number}"))

    def starting_at(self, number: int) -> Iterator[Part]:
        """Beside a GPU the cores are free, and prepare the next parts meanwhile."""
        workers = GPU_WORKERS if torch.cuda.is_available() else 0
        yield from DataLoader(self, batch_size=None, sampler=count(number), num_workers=workers, collate_fn=as_it_is)


def as_it_is(part: Part) -> Part:
    return part
