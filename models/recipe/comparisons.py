"""The packs that the starter is compared with: a pair with and without context, and a research run."""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

from sotto_tools.base import download
from sotto_tools.engine import Row

from recipe import mixes, public, written
from recipe.drills import Drills
from recipe.steps import tune_once, write_once
from recipe.vocabulary import trim

PAIR_RUN = ["--steps=250", "--rate=0.0025", "--batch-tokens=800"]
# Most of one pass.
RESEARCH_RUN = ["--steps=300", "--rate=0.001", "--batch-tokens=800", "--licence=CC-BY-NC-4.0"]


def pair_rows(data: Path) -> Iterator[Row]:
    """A little more than the pair's steps take. A quarter are drills, in which only the context tells."""
    draw = random.Random(0)
    chats = written.conversations(written.SHOPS)[0] + public.bcontrast(data)[0]
    yield from mixes.into("en", chats, 0.12, draw)
    yield from mixes.into("de", chats, 0.1, draw)
    drills = Drills(draw, [""])
    for drill, count in ((drills.pronoun, 3000), (drills.term, 1500)):
        yield from (row for _ in range(count) for row in drill())


def make_pair(data: Path, work: Path) -> None:
    """Both start from t5-small, which has never seen context."""
    rows = list(pair_rows(data))
    chats = write_once(work / "pair.jsonl", lambda: rows)
    valid = write_once(work / "valid.jsonl", lambda: mixes.judges(data)[::4])
    texts = (row[side] for row in rows if "reference" in row for side in ("source", "reference"))
    trim(download("google-t5/t5-small"), texts, work / "base")
    for name, options in (("with-context", []), ("control", ["--no-context"])):
        tune_once(work / "base", chats, work / name, f"--valid={valid}", *PAIR_RUN, *options)


def make_research(data: Path, work: Path) -> None:
    """WMT24 is for non-commercial use, so this pack must never ship."""
    tune_once("starter", data / "chat/wmt24/en-de.train.jsonl", work / "research", *RESEARCH_RUN)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--data", "--work"):
        parser.add_argument(option, type=Path, required=True)
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    make_research(given.data, given.work)
    make_pair(given.data, given.work)
