"""Warnings against people's translations: rare on those, and nearly certain once a number or a negation is removed."""

import random
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tools.fixtures.corpus import read_rows
from tools.verify.engines import ROOT, Sotto
from tools.verify.report import Check

MOST_FALSE = 3.0  # Per cent.
LEAST_CAUGHT = 95.0
# Written apart from the engine's own lists, so that a gap in those shows here.
NEGATIONS = {
    "en": r"(?i)\b(?:not|no|never|nothing|nobody|none|neither|nor)\b|n['\u2019]t\b|(?<=\bcan)not\b",
    "de": r"(?i)\b(?:nicht|nichts|kein(?:e[mnrs]?)?|nie|niemals|niemand|nein|weder)\b",
}


def check_warnings(data: Path, limit: int | None) -> Iterator[Check]:
    # Warnings do not depend on the model, and a tiny one scores quickly.
    with tempfile.TemporaryDirectory() as models:
        Sotto(Path(models), "en", "de").add(ROOT / "tests/fixtures/tiny-t5")
        yield from _check(read_rows(data / "chat/wmt24/en-de.valid.jsonl"), Path(models), limit)


def _check(all_rows: list[dict[str, str]], models: Path, limit: int | None) -> Iterator[Check]:
    chooser = random.Random(0)
    drawn: dict[str, list[bool]] = {"nothing": [], "a digit": [], "a negation": []}
    for source_language, target_language in [("en", "de"), ("de", "en")]:
        sotto = Sotto(models, source_language, target_language)
        rows = [row for row in all_rows if row["source_lang"] == source_language][:limit]
        for removed, pattern in zip(drawn, ["^", r"\d", NEGATIONS[target_language]], strict=True):
            chosen = [row for row in rows if re.search(pattern, row["reference"])]
            damaged = [_without_one(pattern, row["reference"], chooser) for row in chosen]
            drawn[removed] += map(bool, sotto.warnings([row["source"] for row in chosen], damaged))

    for removed, flags in drawn.items():
        share = 100 * sum(flags) / max(len(flags), 1)
        bar = f"under {MOST_FALSE}%" if removed == "nothing" else f"over {LEAST_CAUGHT}%"
        passed = share < MOST_FALSE if removed == "nothing" else share > LEAST_CAUGHT
        yield Check(f"{len(flags)} references", f"draw a warning with {removed} removed", f"{share:.1f}%", bar, passed)


def _without_one(pattern: str, text: str, chooser: random.Random) -> str:
    match = chooser.choice(list(re.finditer(pattern, text)))
    return text[: match.start()] + text[match.end() :]
