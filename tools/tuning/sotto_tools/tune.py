"""`sotto-tools tune`: from a base model and chats to a pack."""

import hashlib
import json
import random
import shutil
from dataclasses import asdict, dataclass
from pathlib import Path

from transformers.utils import logging

from sotto_tools.base import find_base
from sotto_tools.directions import add_directions, direction_of, languages, pair_of
from sotto_tools.engine import Row
from sotto_tools.errors import ToolError
from sotto_tools.examples import hold_out
from sotto_tools.folder import Folder, make_pack
from sotto_tools.learner import Learner, start_accelerator
from sotto_tools.parts import Parts, make_part
from sotto_tools.training import CHECKPOINT, Budget, Training

WORK = "unfinished-run"
MARKERS = ["turn", "category", "informal", "description"]
TURN_TOKENS = 40
# A marker in fewer examples was not learned, so the pack does not name it.
LEAST_MARKED = 20


@dataclass(frozen=True)
class Settings:
    base: str
    name: str
    context: bool
    dropout: bool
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
    run = [asdict(settings), budget.rate, rows, held_out]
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


def finish(folder: Folder, settings: Settings, marked: dict[int, int], out: Path) -> None:
    context = folder.facts["context"]
    trained_before = json.loads((out / WORK / "trained.json").read_text())
    for marker in set(MARKERS) & set(context) - set(trained_before):
        if marked[context[marker]] < LEAST_MARKED:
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

    def usable(some: list[Row]) -> list[Row]:
        return [row if languages(direction_of(row)) in directions else row | {"reference": None} for row in some]

    judged = make_part(usable(held_out), work / "models", settings.batch_tokens, random.Random(settings.seed))
    markers = [token for marker, token in folder.facts["context"].items() if marker in MARKERS]
    training = Training(Learner(folder.model, accelerator, settings.dropout), budget, judged.batches, markers, work)
    progress = training.run(Parts(usable(rows), work, settings.batch_tokens, settings.seed))
    accelerator.wait_for_everyone()
    if training.is_main:
        finish(folder, settings, progress.marked, out)
    training.say(
        f"{progress.steps} steps and {progress.examples} examples took the held-out loss from "
        f"{progress.first_loss:.4f} to {progress.best_loss:.4f}.\n"
        f"The pack is in {out / 'models'}, and the Hugging Face folder is {out / 'model'}."
    )
    accelerator.end_training()
