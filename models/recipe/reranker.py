"""Fits models/reranker.json, on conversations that the models were not trained on and that allow commercial use."""

import argparse
import random
import shutil
from pathlib import Path

from sotto_tools import engine
from sotto_tools.engine import Row
from sotto_tools.reranking.fit import fit_reranker

from recipe import public, written
from recipe.drills import Drills
from recipe.pairs import Chat

# The features that each round weighs, and a guess at each one's worth in nats. The data rarely has a memory's match or
# a gendered address, so those two keep theirs.
START = Path(__file__).with_name("reranker-start.json")
DRILLS = 200
# Each setting gets every so many conversations. `fast` has only its confidence to fit, and `best` is slow.
STRIDES = {"fast": 2, "balanced": 1, "best": 4}


def as_typed(chats: list[Chat], targets: tuple[str, ...], draw: random.Random) -> list[list[Row]]:
    return [written.in_one_form(chat, draw).rows("de", targets) for chat in chats]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--data", "--starter", "--untuned", "--work", "--out"):
        parser.add_argument(option, type=Path, required=True)
    given = parser.parse_args()
    draw = random.Random(0)
    dialogues, chats = public.bcontrast(given.data)[1], written.conversations()[1]
    tuned = as_typed(dialogues + chats, ("de", "en"), draw)

    # t5-small stands for models that know no context. It has seen no drill, and the starter is its way back.
    mixed = given.work / "models"
    for pack in (given.starter / "starter", given.untuned / "t5-small"):
        engine.run("add", pack, "--models", mixed)
    drills = Drills(draw, [""])
    untuned = as_typed(chats, ("de",), draw) + [make() for make in (drills.pronoun, drills.term) for _ in range(DRILLS)]

    shutil.copy(START, given.out)
    for quality, stride in STRIDES.items():
        jobs = [
            (models, [row for talk in talks[::stride] for row in talk])
            for models, talks in ((given.starter, tuned), (mixed, untuned))
        ]
        fit_reranker(jobs, given.out, [quality], given.out)


main()
