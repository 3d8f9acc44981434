"""`sotto-tools align` on two shuffled catalogues of category names, with a fifth of each side unmatched."""

import csv
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tools.fixtures.corpus import read_rows
from tools.verify.engines import ROOT
from tools.verify.report import Check

LEAST_PRECISION = 0.95
LEAST_RECALL = 0.6


def write_catalogue(path: Path, products: list[tuple[str, list[str]]]) -> None:
    rows = [[name, " > ".join(levels)] for name, levels in random.Random(path.name).sample(products, len(products))]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["Title", "Product Category"], *rows])


def check_align(data: Path, models: Path) -> Iterator[Check]:
    folder = data / "products/shopify-categories"
    rows: list[dict[str, Any]] = read_rows(folder / "en-de.valid.jsonl")
    german = {row["source"]: row["reference"] for row in rows + read_rows(folder / "en-de.train.jsonl")}
    random.Random(1).shuffle(rows)
    single = len(rows) // 6
    right = {(row["source"], row["reference"]) for row in rows[single:-single]}
    english_side = [(row["source"], row["category"]) for row in rows[:-single]]
    german_side = [
        (row["reference"], [german[one] for one in row["category"] if one in german]) for row in rows[single:]
    ]
    for label, depth in (("names and categories", None), ("names only", 0)):
        with tempfile.TemporaryDirectory() as scratch:
            files = [Path(scratch) / "en.csv", Path(scratch) / "de.csv"]
            for file, side in zip(files, (english_side, german_side), strict=True):
                write_catalogue(file, [(name, levels[:depth]) for name, levels in side])
            command = [
                sys.executable,
                "-m",
                "sotto_tools",
                "align",
                "--from=en",
                "--to=de",
                f"--models={models.resolve()}",
            ]
            output = subprocess.check_output([*command, *files], cwd=ROOT / "tools/tuning")
        found = {(row["source"], row["reference"]) for row in map(json.loads, output.splitlines())}
        for measure, among, bar in (("precision", found, LEAST_PRECISION), ("recall", right, LEAST_RECALL)):
            value = len(found & right) / len(among)
            verdict = (f"at least {bar:.0%}", value >= bar) if depth is None else ()
            yield Check(label, measure, f"{value:.1%}", *verdict)
