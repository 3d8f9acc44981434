"""Turns chat rows into tokens. The engine writes every example, through `sotto prepare`."""

import random
import zlib
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from sotto_tools import engine
from sotto_tools.batches import Example
from sotto_tools.engine import Row
from sotto_tools.errors import ToolError

# Earlier turns, and how often so many are shown. A model must also do well at a conversation's start.
WINDOWS = {0: 40, 1: 20, 2: 12, 4: 8, 24: 20}
PREFIXES = ["category", "description"]
PREFIX_SHARE = 0.5
HELD_OUT_SHARE = 0.05
MOST_HELD_OUT = 800  # Rows.


class Prepared(NamedTuple):
    examples: list[Example]
    unusable: float  # The share of sentences that gave none.


def conversations_of(rows: Sequence[Row]) -> list[list[Row]]:
    """As the engine sees them: consecutive rows of one name. A row without one stands alone."""
    return [list(group) for _, group in groupby(rows, lambda row: row.get("conversation") or id(row))]


def hold_out(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """Rows to train on, and whole conversations to judge by. Copies of a conversation stay on one side."""

    def key(chat: list[Row]) -> int:
        return zlib.crc32("\n".join(row["source"] for row in chat).encode())

    chats = conversations_of(rows)
    wanted = min(MOST_HELD_OUT, max(HELD_OUT_SHARE * len(rows), 1))
    keys: set[int] = set()
    for chat in sorted((chat for chat in chats if any(row.get("reference") for row in chat)), key=key):
        if wanted <= 0:
            break
        keys.add(key(chat))
        wanted -= len(chat)
    sides: tuple[list[Row], list[Row]] = ([], [])
    for chat in chats:
        sides[key(chat) in keys].extend(chat)
    return sides


def vary_context(rows: Sequence[Row], draw: random.Random) -> list[Row]:
    """A row that names its own `window` needs its context, and keeps it."""

    def varied(row: Row) -> Row:
        window = draw.choices(list(WINDOWS), list(WINDOWS.values()))[0]
        withheld = {prefix: None for prefix in PREFIXES if draw.random() >= PREFIX_SHARE}
        return row if "window" in row else row | {"window": window} | withheld

    return [varied(row) for row in rows]


def prepare(rows: Sequence[Row], models: Path) -> Prepared:
    """An example for each sentence that has a translation which the engine would let the model write."""
    answers = engine.filter_rows(rows, "prepare", "--models", models)
    sentences = [sentence for row in answers if row.get("reference") for sentence in row["inputs"]]
    examples = [Example(sentence["ids"], sentence["labels"]) for sentence in sentences if "labels" in sentence]
    if not examples:
        raise ToolError("No row has a reference whose sentences, numbers and spans match those of its source")
    return Prepared(examples, 1 - len(examples) / len(sentences))
