"""Do a category and a description help to translate a product's name? Each has a run, its control, and a shuffle."""

import argparse
import random
from pathlib import Path

from sotto_tools import cli, engine
from sotto_tools.engine import Row

from recipe import pages, public
from recipe.steps import tune_once

STEPS = {"category": "160", "description": "24"}


def name_rows(products: list[pages.Product]) -> list[Row]:
    pair = {"source_lang": "en", "target_lang": "de"}
    return [
        pair | {"source": one.name["en"], "reference": one.name["de"], "description": one.description["en"]}
        for one in products
    ]


def rows_of(prefix: str, data: Path) -> tuple[list[Row], list[Row]]:
    """Those to train on, and those to score."""
    if prefix == "category":
        folder = data / "products/shopify-categories"
        return public.read_rows(folder / "en-de.train.jsonl"), public.read_rows(folder / "en-de.valid.jsonl")
    train, spared = pages.products()
    return name_rows(train), name_rows(spared)


def study(prefix: str, data: Path, out: Path) -> None:
    """Writes the outputs, and a report on them with the control as its baseline."""
    train, scored = rows_of(prefix, data)
    out.mkdir(parents=True, exist_ok=True)
    (out / "train.jsonl").write_text(engine.json_lines(train), encoding="utf-8")
    for name, options in (("with", []), ("control", ["--no-context"])):
        options += ["--steps", STEPS[prefix], "--rate", "0.002"]
        tune_once("google-t5/t5-small", out / "train.jsonl", out / name, *options)
    others = random.Random(1).sample(scored, len(scored))
    shuffled = [row | {prefix: other[prefix]} for row, other in zip(scored, others, strict=True)]
    for name, run, rows in (("with", "with", scored), ("control", "control", scored), ("shuffled", "with", shuffled)):
        outputs = engine.filter_rows(
            rows, "translate", "--jsonl", "--quality", "fast", "--models", out / run / "models"
        )
        (out / f"{name}.jsonl").write_text(engine.json_lines(outputs), encoding="utf-8")
    files = [str(out / f"{name}.jsonl") for name in ("control", "with", "shuffled")]
    cli.main(["evaluate", *files, "--out", str(out / "report")])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--data", "--work"):
        parser.add_argument(option, type=Path, required=True)
    given = parser.parse_args()
    for prefix in STEPS:
        study(prefix, given.data, given.work / prefix)
