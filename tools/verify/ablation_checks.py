"""What each of the reranker's features adds to `balanced`, and what it costs."""

import json
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tools.verify.engines import ROOT, translate
from tools.verify.report import Check, chrf_of
from tools.verify.reranker_checks import sample_of_chats

ABLATED = ("length", "consensus", "reverse", "faults", "copied", "term", "echo")


def without(feature: str) -> dict[str, Any]:
    weights: dict[str, Any] = json.loads((ROOT / "models/reranker.json").read_text(encoding="utf-8"))
    for stage in ("screen", "final"):
        weights["balanced"][stage].pop(feature, None)
    return weights


def check_ablation(data: Path, starter: Path, limit: int | None) -> Iterator[Check]:
    rows = sample_of_chats(data, limit)
    with tempfile.NamedTemporaryFile(suffix=".json") as file:
        for feature in ("nothing", *ABLATED):
            Path(file.name).write_text(json.dumps(without(feature)), encoding="utf-8")
            before = sum(os.times()[2:4])
            output = translate(starter, rows, "--reranker", file.name)
            milliseconds = 1000 * (sum(os.times()[2:4]) - before) / len(rows)
            sides = ([row for row in output if row["source_lang"] == language] for language in ("en", "de"))
            value = " / ".join(f"{chrf_of(side):.2f}" for side in sides) + f", {milliseconds:.1f} ms"
            yield Check(f"without {feature}", "chrF en-de / de-en, processor time a message", value)
