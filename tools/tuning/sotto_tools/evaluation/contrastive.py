"""Accuracy on cases that only their context decides.

A case is a message whose translation must match `want` and must not match `avoid`, or, as in DiscEvalMT, a `reference`
that the model must find likelier than an `incorrect` one.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from sotto_tools.engine import Row
from sotto_tools.errors import ToolError
from sotto_tools.evaluation.messages import alone, has_patterns
from sotto_tools.evaluation.row_files import read_rows
from sotto_tools.evaluation.significance import Json, compare, percent
from sotto_tools.evaluation.systems import Setting

Verdicts = dict[int, bool]  # By the index of the case's row.


def check_patterns(rows: Sequence[Row], path: Path) -> None:
    for row in rows:
        for field in ("want", "avoid"):
            try:
                re.compile(row.get(field, ""))
            except re.error as error:
                raise ToolError(f'{path}: line {row["line"]}: Its "{field}" is no pattern: {error}') from error


def read_cases(path: Path, source: str | None, target: str | None) -> list[Row]:
    rows = read_rows(path, source, target)
    check_patterns(rows, path)
    for row in rows:
        for field in ["source", "source_lang", "target_lang"] + ["reference"] * ("incorrect" in row):
            if field not in row:
                raise ToolError(f'{path}: line {row["line"]}: It has no "{field}"')
    if not any(has_patterns(row) or "incorrect" in row for row in rows):
        raise ToolError(f'{path}: No row has "want", "avoid" or "incorrect"')
    return rows


def judge_translations(rows: Sequence[Row], translations: Sequence[str]) -> Verdicts:
    return {
        index: bool(re.search(row.get("want", ""), text)) and not ("avoid" in row and re.search(row["avoid"], text))
        for index, (row, text) in enumerate(zip(rows, translations, strict=True))
        if has_patterns(row)
    }


def contenders(row: Row) -> list[Row]:
    """The right and the wrong translation, each after its context.

    A model is shown turns only as they were typed. So the sentence before is given in both languages, as if the other
    side had said it too: in these sets it is the target side's choice of words that decides.
    """
    right = row.get("target_context")
    pair = []
    for text, context in ((row["reference"], right), (row["incorrect"], row.get("incorrect_context", right))):
        said = [(row["source_lang"], row.get("source_context")), (row["target_lang"], context)]
        turns = [{"language": language, "text": typed} for language, typed in said if typed]
        pair.append(alone(row) | {"turns": turns, "category": row.get("category"), "translation": text})
    return pair


def judge_setting(rows: Sequence[Row], setting: Setting) -> Verdicts:
    verdicts = judge_translations(rows, setting.translate(rows).translations) if any(map(has_patterns, rows)) else {}
    if ranked := [index for index, row in enumerate(rows) if "incorrect" in row]:
        scored = setting.score([contender for index in ranked for contender in contenders(rows[index])])
        for index, right, wrong in zip(ranked, scored[::2], scored[1::2], strict=True):
            verdicts[index] = right["log_probability"] > wrong["log_probability"]
    return verdicts


def measure_accuracy(name: str, rows: Sequence[Row], verdicts: dict[str, Verdicts]) -> list[Json]:
    """Over all cases, and for each `kind`. `verdicts` has those of each system."""
    cases = list(next(iter(verdicts.values())))
    kinds = defaultdict(list)
    for index in cases:
        kinds[rows[index].get("kind", "other")].append(index)
    groups = []
    for kind, indices in [("all", cases), *(sorted(kinds.items()) if len(kinds) > 1 else [])]:
        counts = np.array([[(found[index], 1) for index in indices] for found in verdicts.values()])
        accuracy = compare(list(verdicts), counts, percent)
        groups.append({"set": name, "kind": kind, "cases": len(indices), "accuracy": accuracy})
    return groups
