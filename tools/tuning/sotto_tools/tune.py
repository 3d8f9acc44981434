"""`sotto-tools tune`: from a base model and chats to a pack."""

import functools
import hashlib
import json
import random
import shutil
from dataclasses import asdict, dataclass
from pathlib import Path

from transformers.utils import logging

from sotto_tools import engine
from sotto_tools.base import find_base
from sotto_tools.directions import add_directions, direction_of, languages, pair_of
from sotto_tools.engine import Row
from sotto_tools.errors import ToolError
from sotto_tools.examples import Example, Prepared, hold_out, make_batches, prepare, vary_context
from sotto_tools.folder import Folder, make_pack
from sotto_tools.learner import Learner, start_accelerator
from sotto_tools.training import CHECKPOINT, Budget, Training

WORK = "unfinished-run"
MARKERS = ["turn", "category", "informal"]
TURN_TOKENS = 40
# A marker in fewer examples was not learned, so the pack does not name it.
LEAST_MARKED = 20
# A pass has at least this many rows, since each one starts the engine.
LEAST_PASS_ROWS = 2000


@dataclass(frozen=True)
class Settings:
    base: str
    name: str
    context: bool
    batch_tokens: int
    seed: int
    licence: str | None
    credit: str | None


def lay_out(settings: Settings, rows: list[Row], work: Path) -> None:
    """Writes the untrained model with its new tokens, and a pack of it for `sotto prepare`."""
    folder = Folder.adopt(find_base(settings.base, work / "base"), direction_of(rows[0]))
    add_directions(folder, rows)
    trained = folder.facts["context"]
    (work / "trained.json").write_text(json.dumps(list(trained)))
    if settings.context:
        added = {marker: folder.add_token(f"<{marker}>") for marker in MARKERS if marker not in trained}
        folder.facts["context"] = {"turn_tokens": TURN_TOKENS} | trained | added
    else:
        folder.facts["context"] = {}
    folder.save(work / "start")
    make_pack(work / "start", work / "models", settings.name)


def open_work(settings: Settings, budget: Budget, rows: list[Row], held_out: list[Row], out: Path) -> None:
    """Starts a run, or checks that the one which was cut short is the same."""
    run = [asdict(settings), budget.rate, engine.json_lines(rows + held_out)]
    mark = hashlib.sha256(json.dumps(run).encode()).hexdigest()
    work = out / WORK
    if (work / "run").exists() and (work / "run").read_text() == mark:
        return
    if (work / CHECKPOINT).exists():
        raise ToolError(f"{work} holds a run with other chats or settings. Delete it, or name another --out")
    if (out / "model").exists():
        raise ToolError(f"{out} already holds a tuned model. Name another --out")
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True)
    lay_out(settings, rows, work)
    (work / "run").write_text(mark)


def finish(folder: Folder, settings: Settings, examples: list[Example], out: Path) -> None:
    context = folder.facts["context"]
    trained_before = json.loads((out / WORK / "trained.json").read_text())
    for marker in set(MARKERS) & set(context) - set(trained_before):
        if sum(context[marker] in example.input for example in examples) < LEAST_MARKED:
            del context[marker]
    folder.facts["licence"] = settings.licence or folder.facts["licence"]
    folder.facts["credit"] = settings.credit or folder.facts["credit"]
    folder.save(out / "model")
    make_pack(out / "model", out / "models", settings.name)
    shutil.rmtree(out / WORK)


def tune(settings: Settings, budget: Budget, rows: list[Row], held_out: list[Row] | None, out: Path) -> None:
    if held_out is None:
        rows, held_out = hold_out(rows)
    if not any(row.get("reference") for row in rows):
        raise ToolError("Tuning needs two conversations or more with references: one to learn from, one to judge by")
    logging.disable_progress_bar()
    accelerator = start_accelerator()
    work = out / WORK
    with accelerator.main_process_first():
        open_work(settings, budget, rows, held_out, out)
    folder = Folder.load(work / "start")
    folder.facts["directions"] = [one for one in folder.facts["directions"] if not one.get("fallback")]
    directions = set(map(pair_of, folder.facts["directions"]))

    def examples_of(some: list[Row], draw: random.Random) -> Prepared:
        usable = [row if languages(direction_of(row)) in directions else row | {"reference": None} for row in some]
        prepared = prepare(vary_context(usable, draw), work / "models")
        if not prepared.examples:
            raise ToolError("No row has a reference whose sentences, numbers and spans match those of its source")
        return prepared

    @functools.lru_cache(1)
    def examples_of_pass(number: int) -> Prepared:
        draw = random.Random(f"{settings.seed} {number}")
        copies = range(-(-LEAST_PASS_ROWS // len(rows)))
        named = [
            row | {"conversation": f"{copy} {row['conversation']}"} if row.get("conversation") else row
            for copy in copies
            for row in rows
        ]
        return examples_of(named, draw)

    draw = random.Random(settings.seed)
    judged = make_batches(examples_of(held_out, draw).examples, settings.batch_tokens, draw)
    training = Training(Learner(folder.model, accelerator), budget, judged, work)
    first, unusable = examples_of_pass(training.progress.passes)
    processes = f" on {accelerator.num_processes} processes" if accelerator.num_processes > 1 else ""
    training.say(f"Training{processes}, with {len(first)} examples a pass and {sum(map(len, judged))} held out")
    if unusable:
        training.say(f"{unusable:.1%} of the sentences are left out: their references have other sentences or numbers")
    progress = training.run(
        lambda number: make_batches(examples_of_pass(number).examples, settings.batch_tokens, random.Random(number))
    )
    accelerator.wait_for_everyone()
    if training.is_main:
        finish(folder, settings, first, out)
    training.say(
        f"{progress.steps} steps and {progress.examples} examples took the held-out loss from "
        f"{progress.first_loss:.4f} to {progress.best_loss:.4f}.\n"
        f"The pack is in {out / 'models'}, and the Hugging Face folder is {out / 'model'}."
    )
    accelerator.end_training()
