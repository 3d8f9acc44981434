"""Discourse F1: how well the words that depend on earlier turns agree with those of the reference."""

from collections.abc import Sequence

import numpy as np

from sotto_tools.engine import Row
from sotto_tools.evaluation.messages import by_direction, with_reference
from sotto_tools.evaluation.significance import Json, compare, percent
from sotto_tools.evaluation.systems import System
from sotto_tools.evaluation.tagging import PHENOMENA, Tags, tag_words


def count(tags: Tags, phenomenon: str) -> int:
    return sum(times for (kind, _), times in tags.items() if kind == phenomenon)


def f1_counts(found: Tags, wanted: Tags, phenomenon: str) -> tuple[int, int]:
    """F1 is the first over the second."""
    return 2 * count(found & wanted, phenomenon), count(found, phenomenon) + count(wanted, phenomenon)


def measure_discourse(rows: Sequence[Row], systems: Sequence[System]) -> list[Json]:
    """For each direction and phenomenon that the references have words of."""
    if not any("conversation" in row for row in rows):
        return []
    wanted = tag_words(rows, [row.get("reference", "") for row in rows])
    # A turn with no reference must be no history for a system either, or its words would be tagged sooner.
    found = [
        tag_words(rows, [text if "reference" in row else "" for row, text in zip(rows, texts, strict=True)])
        for texts in (system.output.translations for system in systems)
    ]
    directions = by_direction(rows, with_reference(rows))
    directions.pop("all", None)
    groups = []
    for direction, indices in directions.items():
        for phenomenon in PHENOMENA:
            if words := sum(count(wanted[index], phenomenon) for index in indices):
                counts = np.array([[f1_counts(tags[i], wanted[i], phenomenon) for i in indices] for tags in found])
                f1 = compare([system.name for system in systems], counts, percent)
                groups.append({"direction": direction, "phenomenon": phenomenon, "words": words, "f1": f1})
    return groups
